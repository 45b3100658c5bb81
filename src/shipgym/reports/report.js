// Opens an episode beside the oracle's play, and steps through both.

const byId = (id) => document.getElementById(id);
const sides = [byId("played"), byId("oracle")];
const rows = [...document.querySelectorAll("[data-episode]")];
let opened = null; // The row of the episode that is, or was last, open.

function reel(id) {
  const bytes = Uint8Array.from(atob(byId(id).textContent), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).text();
}

function showStep(side, wanted) {
  const frames = side.querySelectorAll("template");
  const step = Math.max(0, Math.min(wanted, frames.length - 1));
  side.dataset.at = step;
  side.querySelector(".frame").replaceChildren(frames[step].content.cloneNode(true));
  const list = side.querySelector(".steps");
  [...list.children].forEach((button, at) => (button.ariaCurrent = at === step ? "step" : null));
  list.scrollTop = list.children[step].offsetTop - list.children[0].offsetTop - list.clientHeight / 3;
  showWhatMatters(side);
}

function move(steps) {
  for (const side of sides) showStep(side, Number(side.dataset.at) + steps);
}

async function followAddress() {
  const row = rows[location.hash.match(/^#episode-(\d+)$/)?.[1]];
  const reels = row && (await Promise.all([reel(`played-${row.dataset.episode}`), reel(`oracle-${row.dataset.oracle}`)]));
  const wasOpen = !byId("episode").hidden;
  [byId("overview").hidden, byId("episode").hidden] = [Boolean(row), !row];
  if (!row) return wasOpen && opened.querySelector("a").focus();
  opened = row;
  sides.forEach((side, at) => {
    side.lastElementChild.innerHTML = reels[at];
    showStep(side, 0);
  });
  byId("oracle").querySelector(".sg-debrief")?.remove();
  byId("debrief").replaceChildren(...byId("played").querySelectorAll(".sg-debrief"));
  byId("played").firstElementChild.textContent = `${row.dataset.player}: ${row.cells[1].textContent}`;
  const title = byId("episode").querySelector("h1");
  title.textContent = row.cells[0].textContent;
  title.focus();
  scrollTo(0, 0);
}

function filter({ episodes, title = "" }) {
  const wanted = episodes && new Set(episodes.split(" "));
  for (const row of rows) row.hidden = Boolean(wanted) && !wanted.has(row.dataset.episode);
  byId("filter").textContent = title && `of ${title}`;
  byId("all").hidden = !wanted;
  byId("episodes").focus();
  byId("episodes").scrollIntoView();
}

byId("choices").addEventListener("change", () => {
  const choices = [...byId("choices").querySelectorAll("select")].filter(({ value }) => value);
  for (const row of document.querySelectorAll("tr[data-task]")) {
    row.classList.toggle("unchosen", choices.some(({ name, value }) => (row.dataset[name] ?? value) !== value));
  }
});
addEventListener("click", ({ target }) => {
  if (target.matches("[data-step]")) showStep(target.closest(".sides > section"), Number(target.dataset.step));
  else if (target.matches("[data-episodes], #all")) filter(target.dataset);
  else if (target.matches("#earlier, #later")) move(target.id === "later" ? 1 : -1);
});
addEventListener("keydown", ({ key, target, altKey }) => {
  const steps = { ArrowLeft: -1, ArrowRight: 1 }[key];
  // Within a board, the arrows scroll it.
  if (steps && !altKey && !byId("episode").hidden && !target.closest(".frame")) move(steps);
});
addEventListener("hashchange", followAddress);
followAddress();
