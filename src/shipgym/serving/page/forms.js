// Reads actions out of forms, and keeps what has been typed when the board is drawn again.

const listed = (text) => text.split(text.includes(",") ? "," : /\s+/).map((item) => item.trim()).filter(Boolean);

// By a field's data-kind. `undefined` leaves the field out.
const READERS = {
  verbatim: (text) => text,
  text: (text) => text || undefined,
  number: (text) => (text ? Number(text) : undefined),
  list: (text) => (text.trim() ? listed(text) : undefined),
  json: (text) => (text.trim() ? JSON.parse(text) : undefined),
  queue: listed,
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

function openDialog(button) {
  const dialog = document.getElementById(button.dataset.open);
  const { elements } = dialog.querySelector("form");
  const fill = JSON.parse(button.dataset.fill ?? "{}");
  for (const [name, value] of Object.entries(fill)) elements.namedItem(name).value = value;
  button.closest("dialog")?.close();
  dialog.querySelector(".sg-error").textContent = "";
  dialog.showModal();
  [...elements].find((field) => field.matches(":not([type=hidden], output)") && !(field.name in fill))?.focus();
}

// Moves the dialog's task to the end of one queue of a plan that has yet to be sent.
function enqueue(button) {
  const item = (button.dataset.prefix ?? "") + button.form.elements.task.value;
  for (const field of document.querySelectorAll("[data-kind=queue]")) {
    const items = listed(field.value).filter((other) => other.replace(/@\d+$/, "") !== item);
    if (field.name === button.dataset.queue) items.push(item);
    field.value = items.map((each) => `${each}, `).join("");
  }
  button.closest("dialog").close();
  return item;
}

// Returns a function that puts back the drafts, open sections and scroll positions.
function remember(root, forgottenForm) {
  const fields = () => [...root.querySelectorAll("form[id] :is(textarea, input:not([type=hidden]))")];
  const keyOf = (field) => JSON.stringify([field.form.id, field.name, field.defaultValue]);
  const drafts = new Map(fields().filter((f) => f.form !== forgottenForm).map((f) => [keyOf(f), f.value]));
  const sections = [...root.querySelectorAll("details[id]")].map(({ id, open }) => [id, open]);
  const boxes = (id) => [...(document.getElementById(id)?.querySelectorAll(".sg-listing, .sg-graph, .sg-scroll, textarea") ?? [])];
  const scrolls = [...root.querySelectorAll("[data-stays]")].map(({ id }) => [id, boxes(id).map((b) => [b.scrollLeft, b.scrollTop])]);
  return () => {
    for (const field of fields()) field.value = drafts.get(keyOf(field)) ?? field.value;
    for (const [id, open] of sections) document.getElementById(id)?.toggleAttribute("open", open);
    for (const [id, places] of scrolls) boxes(id).forEach((box, at) => box.scrollTo(...(places[at] ?? [0, 0])));
  };
}
