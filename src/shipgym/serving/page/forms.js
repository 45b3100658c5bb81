// Reads actions out of forms.

const listed = (text) => text.split(text.includes(",") ? "," : /\s+/).map((item) => item.trim()).filter(Boolean);

// Spaces part a queue's items too, but for those in the id of a user's own task.
function queued(text) {
  const ids = [...document.querySelectorAll("[data-open^=queue]")].map((button) => button.textContent);
  const isWhole = (item) => ids.includes(item.replace(/^spike:|@\d+$/g, ""));
  return listed(`${text},`).flatMap((item) => (isWhole(item) ? [item] : item.split(/\s+/)));
}

// By a field's data-kind. `undefined` leaves the field out.
const READERS = {
  verbatim: (text) => text,
  text: (text) => text || undefined,
  number: (text) => (text ? Number(text) : undefined),
  list: (text) => (text.trim() ? listed(text) : undefined),
  json: (text) => (text.trim() ? JSON.parse(text) : undefined),
  queue: queued,
  day: Number,
};

// A name such as queues.0.tasks is a path into the action.
function put(action, name, value) {
  const [key, next, ...rest] = name.split(".");
  if (next === undefined) action[key] = value;
  else put((action[key] ??= /^\d+$/.test(next) ? [] : {}), [next, ...rest].join("."), value);
}

// The fewest whole lines that hold the change and occur only once.
function edit(before, after) {
  if (before === after) throw new Error("Nothing has been changed.");
  const [old, now] = [before, after].map((text) => text.split(/(?<=\n)/));
  const shortest = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < shortest && old[head] === now[head]) head++;
  while (head + tail < shortest && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  for (; ; head = Math.max(0, head - 1), tail = Math.max(0, tail - 1)) {
    const [search, replace] = [old, now].map((lines) => lines.slice(head, lines.length - tail).join(""));
    const isUnique = search.trim() && before.indexOf(search) === before.lastIndexOf(search);
    if (isUnique || head + tail === 0) return { search, replace };
  }
}

function actionOf(button) {
  const action = JSON.parse(button.dataset.action);
  for (const field of button.form?.elements ?? []) {
    const { kind } = field.dataset;
    if (kind === "edit") Object.assign(action, edit(field.defaultValue, field.value));
    else if (kind) put(action, field.name, READERS[kind](field.value));
  }
  return action;
}

const openers = new Map(); // By dialog, the button that last opened it.

function openDialog(button) {
  const dialog = document.getElementById(button.dataset.open);
  const form = dialog.querySelector("form");
  // What was typed about one line or service must not be sent about another.
  if (openers.get(dialog.id)?.dataset.fill !== button.dataset.fill) form.reset();
  openers.set(dialog.id, button);
  const fill = JSON.parse(button.dataset.fill ?? "{}");
  for (const [name, value] of Object.entries(fill)) form.elements.namedItem(name).value = value;
  for (const choice of form.querySelectorAll("[data-unless]")) {
    choice.hidden = JSON.parse(choice.dataset.unless).some((value) => Object.values(fill).includes(value));
  }
  button.closest("dialog")?.close();
  dialog.querySelector(".sg-error").textContent = "";
  dialog.showModal();
  [...form.elements].find((field) => field.matches(":not([type=hidden], output, [hidden] *)") && !(field.name in fill))?.focus();
}

// Moves the dialog's task to the end of one queue of a plan that has yet to be sent, and says so.
function enqueue(button) {
  const item = (button.dataset.prefix ?? "") + button.form.elements.task.value;
  let said;
  for (const field of document.querySelectorAll("[data-kind=queue]")) {
    const before = queued(field.value);
    const items = before.filter((other) => other.replace(/@\d+$/, "") !== item);
    if (field.name === button.dataset.queue) {
      items.push(item);
      said = `${field.dataset.person}'s queue will be ${items.join(", ")}, once you send the plan.`;
    }
    if (String(items) === String(before)) continue;
    field.value = items.map((each) => `${each}, `).join("");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  button.closest("dialog").close();
  return said;
}

function openEditorAt(editor, listing) {
  const line = Math.round(listing.scrollTop / parseFloat(getComputedStyle(editor).lineHeight));
  const caret = editor.value.split(/(?<=\n)/, line).join("").length;
  editor.setSelectionRange(caret, caret);
  editor.scrollTop = listing.scrollTop;
  editor.form.scrollIntoView({ block: "nearest" });
}
