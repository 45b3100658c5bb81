// The page's life: starting, acting, watching, and coming back.

const EXPERT_PAUSE = 700;
const RETRY_PAUSE = 1000;
const SECOND_CLICK = { milliseconds: 1200, pixels: 4 };

const [board, side, feed, notice, choice] = ["board", "side", "feed", "notice", "choice"].map((id) => document.getElementById(id));
const byId = (id) => document.getElementById(id);
const pause = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

let mine = null; // The link of the visitor's own episode.
let errand = new AbortController(); // Whatever is in flight. A later one cancels it.
let lastClick = null;

function say(text, place = notice) {
  place.textContent = text;
  if (text && place === notice) side.scrollTop = 0;
}

// Runs `work` in place of whatever was running, and shows its error where the visitor is looking.
async function attempt(work, form) {
  errand.abort();
  const { signal } = (errand = new AbortController());
  board.ariaBusy = "true";
  try {
    await work(signal);
  } catch (error) {
    const place = form?.isConnected && form.checkVisibility() && form.querySelector(".sg-error");
    if (!signal.aborted) say(error.message, place || notice);
  } finally {
    if (!signal.aborted) board.ariaBusy = "false";
  }
}

// Asking again is safe, so it waits for as long as the network is away.
async function screenOf(link, signal) {
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(link), signal };
  for (;;) {
    const answer = await fetch(`${location.origin}${location.pathname}screen`, request)
      .then(async (response) => [response.ok, await response.json()])
      .catch(() => null);
    const hash = answer?.[0] && `#${await packed(answer[1].link)}`;
    signal.throwIfAborted();
    if (answer) {
      const [isOk, body] = answer;
      say("");
      if (isOk) return { ...body, hash };
      throw new Error(typeof body.detail === "string" ? body.detail : "This link is damaged.");
    }
    say("The server does not answer. Your episode is safe, and this keeps trying.");
    await pause(RETRY_PAUSE);
  }
}

function draw({ link, ...screen }) {
  board.innerHTML = screen.board;
  feed.innerHTML = screen.feed;
  side.scrollTop = 0;
  scrollToToday(board);
  const isWatching = link.watched !== null;
  const problem = [link.task_name, link.level !== null && `level ${link.level}`, `seed ${link.seed}`].filter(Boolean).join(", ");
  byId("playing").textContent = `${isWatching ? "The expert plays " : ""}${problem}.`;
  byId("back").hidden = !isWatching || !mine;
  byId("link").hidden = isWatching;
  byId("link").href = screen.hash;
  byId("spoken").textContent = feed.querySelector(".sg-result")?.textContent.slice(0, 500) ?? "";
}

async function enter(link, signal, isNew) {
  const screen = await screenOf({ ...link, watched: null }, signal);
  record(screen.hash, isNew);
  mine = screen.link;
  draw(screen);
}

// A board marks what the step added, perhaps with the number of a line in it.
function showNews() {
  const news = board.querySelector("[data-news]");
  news?.scrollIntoView({ block: "nearest" });
  const line = news?.querySelector(`[data-n="${Number(news.dataset.news)}"]`);
  const listing = line?.closest(".sg-listing");
  listing?.scrollBy(0, line.getBoundingClientRect().top - listing.getBoundingClientRect().top);
}

function act(button) {
  const { form } = button;
  attempt(async (signal) => {
    const screen = await screenOf({ ...mine, actions: [...mine.actions, actionOf(button)] }, signal);
    const restore = remember(board, screen.refused || form?.hasAttribute("data-keep") ? null : form);
    const hadFocus = board.contains(document.activeElement) || document.activeElement === document.body;
    const dialog = button.closest("dialog");
    record(screen.hash);
    mine = screen.link;
    draw(screen);
    restore();
    showNews();
    const buttons = [...board.querySelectorAll("button:enabled")].filter((other) => !other.closest("dialog"));
    const same = buttons.find(({ dataset }) => (dialog ? dataset.open === dialog.id : dataset.action === button.dataset.action));
    // Never another action's button, which a second Enter would press.
    if (hadFocus) (same ?? (screen.done ? side : board)).focus({ preventScroll: true });
  }, form);
}

function watch() {
  attempt(async (signal) => {
    let screen = await screenOf({ ...chosen(), watched: 0 }, signal);
    for (draw(screen); !screen.done; ) {
      await pause(EXPERT_PAUSE);
      screen = await screenOf({ ...screen.link, watched: screen.link.watched + 1 }, signal);
      const restore = remember(board);
      draw(screen);
      restore();
    }
  });
}

function chosen() {
  const { task_name, level, seed, options } = choice.elements;
  const pairs = [...options.value.matchAll(/\s*([^\s=]+)(?:=(.*?))?(?=\s+\w+=|\s*$)|\S+/g)];
  if (pairs.some(([, , value]) => value === undefined)) throw new Error("Write each option as NAME=VALUE.");
  const given = Object.fromEntries(pairs.map(([, name, value]) => [name, value]));
  return { task_name: task_name.value, level: level.value ? Number(level.value) : null, seed: seed.value, options: given };
}

function offerLevels() {
  const { task_name, level } = choice.elements;
  const { levels = 0, level: usual } = task_name.selectedOptions[0]?.dataset ?? {};
  level.replaceChildren(...Array.from({ length: levels }, (_, each) => new Option(each)));
  level.value = usual;
  level.parentElement.hidden = !level.length;
}

function showChoice(link) {
  const { task_name, level, seed, options } = choice.elements;
  task_name.value = link.task_name;
  offerLevels();
  [level.value, seed.value] = [link.level, link.seed];
  options.value = Object.entries(link.options).map((pair) => pair.join("=")).join(" ");
}

function comeBack() {
  attempt(async (signal) => {
    const hash = location.hash || tabsCopy();
    if (!hash) return enter(chosen(), signal);
    const link = await (async () => unpacked(hash.slice(1)))().catch(() => null);
    if (!Array.isArray(link?.actions)) throw new Error("This link is damaged or cut short.");
    const isOwn = history.state?.own || hash === tabsCopy() || !link.actions.length;
    if (!isOwn && !(await consents(link))) return enter(mine ?? chosen(), signal);
    await enter(link, signal);
    showChoice(mine);
  });
}

// The second click of a pair may land on whatever the first one put there.
function isSecondClick(event, button) {
  if (!event.detail) return false;
  const click = { x: event.clientX, y: event.clientY, at: event.timeStamp, does: button.outerHTML };
  const isNear = lastClick && Math.hypot(click.x - lastClick.x, click.y - lastClick.y) < SECOND_CLICK.pixels;
  const hasMoved = isNear && click.does !== lastClick.does && click.at - lastClick.at < SECOND_CLICK.milliseconds;
  if (event.detail > 1 || hasMoved) return true;
  lastClick = click;
  return false;
}

board.addEventListener("click", (event) => {
  const line = getSelection().isCollapsed && event.target.closest(".sg-line");
  const button = event.target.closest("button") ?? (line ? line.querySelector("button") : null);
  if (!button) return;
  event.preventDefault();
  const { action, open, queue, close } = button.dataset;
  if (close !== undefined) return button.closest("dialog").close();
  if (board.ariaBusy === "true" || isSecondClick(event, button)) return;
  if (open) openDialog(button);
  else if (queue) say(`${enqueue(button)} is in your plan, which is not sent yet.`);
  else if (action && (button.form?.reportValidity() ?? true)) act(button);
});
// An editor opens at the lines that were being read.
board.addEventListener("click", ({ target }) => {
  const section = target.closest("summary")?.parentElement;
  const [editor, listing] = [section?.querySelector(":scope > form > .sg-editor"), section?.previousElementSibling];
  if (editor) requestAnimationFrame(() => (editor.scrollTop = listing.scrollTop));
});
board.addEventListener("submit", (event) => event.preventDefault());
board.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  if (event.repeat && !event.target.matches("textarea")) event.preventDefault();
  else if (event.ctrlKey || event.metaKey) event.target.form?.querySelector("[data-action]")?.click();
});
choice.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt((signal) => enter(chosen(), signal, true));
});
choice.elements.task_name.addEventListener("change", offerLevels);
byId("watch").addEventListener("click", watch);
byId("back").addEventListener("click", () => attempt((signal) => enter(mine, signal)));
byId("link").addEventListener("click", async (event) => {
  event.preventDefault();
  const address = event.target.href;
  const isCopied = await navigator.clipboard?.writeText(address).then(() => true, () => false);
  say(isCopied ? "The link is copied." : "Copy this link's address, with the browser's menu.");
});
addEventListener("popstate", comeBack);
board.tabIndex = -1;
offerLevels();
comeBack();
