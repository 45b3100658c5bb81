// The page's life: starting, acting, watching, and coming back.

const EXPERT_PAUSE = 700;
const RETRY_PAUSE = 1000;
const STILL_ACTING = "Your last action is still on its way, so that was not sent.";

const [board, side, feed, notice, choice] = ["board", "side", "feed", "notice", "choice"].map((id) => document.getElementById(id));
const byId = (id) => document.getElementById(id);
const pause = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

let mine = null; // The link of the visitor's own episode.
let errand = new AbortController(); // Whatever is in flight. A later one cancels it.
let isActing = false;

function say(text, place = board.querySelector("dialog[open] .sg-error") ?? notice) {
  place.textContent = text;
  if (text && place === notice) side.scrollTop = 0;
}

// Runs `work` in place of whatever was running, and shows its error where the visitor is looking.
async function attempt(work, form) {
  errand.abort();
  const { signal } = (errand = new AbortController());
  [board.ariaBusy, isActing] = ["true", false];
  try {
    await work(signal);
  } catch (error) {
    const place = form?.isConnected && form.checkVisibility() && form.querySelector(".sg-error");
    if (!signal.aborted) say(error.message, place || notice);
  } finally {
    if (!signal.aborted) [board.ariaBusy, isActing] = ["false", false];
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
      say("", notice);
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
  showWhatMatters(board);
  const isWatching = link.watched !== null;
  const problem = [link.task_name, link.level !== null && `level ${link.level}`, `seed ${link.seed}`].filter(Boolean).join(", ");
  byId("playing").textContent = `${isWatching ? "The expert plays " : ""}${problem}.`;
  byId("back").hidden = !isWatching || !mine;
  byId("link").hidden = isWatching;
  byId("link").href = screen.hash;
  byId("spoken").textContent = feed.querySelector(".sg-result")?.textContent.slice(0, 500) ?? "";
}

// `how` is "new" for an episode that is begun, which takes a place of its own in the history.
async function enter(link, signal, how) {
  const screen = await screenOf({ ...link, watched: null }, signal);
  record(screen.hash, how === "new" && (mine ? mine.actions.length > 0 || !history.state : Boolean(location.hash)));
  mine = screen.link;
  draw(screen);
  drafts.moveTo(screen.hash, how !== "new" && screen.hash === drafts.hash);
  drafts.restore(board);
}

// A board marks what the step added, perhaps with the number of a line in it.
function showNews() {
  const news = board.querySelector("[data-news]");
  news?.scrollIntoView({ block: "nearest" });
  const line = news?.querySelector(`[data-n="${Number(news.dataset.news)}"]`);
  const listing = line?.closest(".sg-listing");
  listing?.scrollBy(0, line.getBoundingClientRect().top - listing.getBoundingClientRect().top);
  return news;
}

function act(button) {
  const { form } = button;
  attempt(async (signal) => {
    const action = actionOf(button);
    if (unsavedEditors(board).some((editor) => editor.form.dataset.endings.split(" ").includes(action.action_type))) {
      throw new Error("You have an edit that is not saved. Save it or discard it first.");
    }
    const forget = form && !form.hasAttribute("data-keep") && drafts.asOfNow(form);
    isActing = true;
    const screen = await screenOf({ ...mine, actions: [...mine.actions, action] }, signal);
    const [restoreView, restoreFocus] = [rememberView(board), rememberFocus(board)];
    const bases = new Map(unsavedEditors(board).filter((each) => each.form !== form).map((each) => [keyOf(each), each.defaultValue]));
    if (forget && !screen.refused) forget();
    record(screen.hash);
    mine = screen.link;
    draw(screen);
    drafts.moveTo(screen.hash, true);
    drafts.restore(board);
    restoreView();
    restoreFocus(showNews(), screen.done ? side : board);
    if (unsavedEditors(board).some((each) => (bases.get(keyOf(each)) ?? each.defaultValue) !== each.defaultValue)) {
      say("The editor still holds your unsaved text, without this change. Saving it would undo the change.");
    }
  }, form);
}

function watch(again) {
  if (isActing) return say(STILL_ACTING);
  attempt(async (signal) => {
    const problem = again ?? chosen();
    let screen = await screenOf({ ...problem, seed: problem.seed || mine?.seed || "", watched: 0 }, signal);
    if (mine) record(drafts.hash, true, screen.link);
    for (draw(screen); !screen.done; ) {
      await pause(EXPERT_PAUSE);
      screen = await screenOf({ ...screen.link, watched: screen.link.watched + 1 }, signal);
      const restoreView = rememberView(board);
      draw(screen);
      restoreView();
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
    const hash = location.hash || stored("link");
    if (!hash) return enter(chosen(), signal);
    const link = await (async () => unpacked(hash.slice(1)))().catch(() => null);
    if (!Array.isArray(link?.actions)) throw new Error("This link is damaged or cut short.");
    const isOwn = history.state?.own || hash === stored("link") || !link.actions.length;
    if (!isOwn && !(await consents(link, signal))) return enter(mine ?? chosen(), signal, "new");
    await enter(link, signal);
    showChoice(mine);
  });
}

function press(button) {
  const { action, open, queue } = button.dataset;
  if (board.ariaBusy === "true") say(STILL_ACTING);
  else if (open) openDialog(button);
  else if (queue) say(enqueue(button));
  else if (action && (button.form?.reportValidity() ?? true)) act(button);
}

board.addEventListener("click", async (event) => {
  const { target } = event;
  const [button, line, section] = [target.closest("button"), target.closest(".sg-line"), target.closest("summary")?.parentElement];
  const editor = section?.querySelector(":scope > form > .sg-editor");
  if (button?.matches("[data-close]")) button.closest("dialog").close();
  else if (button && button.type !== "reset") {
    event.preventDefault();
    const stray = strayClick(event, button);
    if (stray === "moved") say(`"${button.textContent}" had only just appeared there, so it was not pressed.`);
    else if (!stray) press(button);
  } else if (line?.querySelector("button") && event.detail === 1) {
    await pause(DOUBLE_CLICK); // A second click would select a word.
    if (getSelection().isCollapsed && line.isConnected) press(line.querySelector("button"));
  } else if (editor && !section.open) {
    requestAnimationFrame(() => openEditorAt(editor, section.previousElementSibling));
  }
});
board.addEventListener("input", ({ target }) => drafts.note(target));
board.addEventListener("reset", ({ target }) => drafts.asOfNow(target)());
board.addEventListener("submit", (event) => event.preventDefault());
board.addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey, repeat } = event;
  if (key !== "Enter") return;
  if ((ctrlKey || metaKey) && target.matches("[data-kind]")) {
    event.preventDefault();
    if (!repeat) press(target.form.querySelector("[data-action]"));
  } else if (target.matches("input:not(dialog *)") || (repeat && !target.matches("textarea"))) {
    event.preventDefault(); // It would send a plan that is half filled in, or one action many times.
  }
});
choice.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt((signal) => enter(chosen(), signal, "new"));
});
choice.elements.task_name.addEventListener("change", offerLevels);
byId("watch").addEventListener("click", () => watch());
byId("back").addEventListener("click", () => (history.state?.watched ? history.back() : comeBack()));
byId("link").addEventListener("click", async (event) => {
  event.preventDefault();
  const address = event.target.href;
  const isCopied = await navigator.clipboard?.writeText(address).then(() => true, () => false);
  say(isCopied ? "The link is copied." : "Copy this link's address, with the browser's menu.");
});
addEventListener("popstate", ({ state }) => (state?.watched && mine ? watch(state.watched) : comeBack()));
offerLevels();
comeBack();
