// Keeps what has been typed, and the visitor's place, while the board is drawn again.

// The tab's storage outlives a reload, even of a page that frames this one. A browser may refuse it to a frame.
function stored(name, value) {
  try {
    if (value !== undefined) sessionStorage.setItem(`${document.title} ${name}`, value);
    return sessionStorage.getItem(`${document.title} ${name}`);
  } catch {
    return null;
  }
}

const fieldsIn = (root) => [...root.querySelectorAll("form[id] [data-kind]:is(textarea, select, input:not([type=hidden]))")];
const keyOf = (field) => `${field.form.id} ${field.name}`;

// The unsent text of one episode, which is named by the address that it has reached.
const drafts = {
  ...JSON.parse(stored("drafts") ?? '{"hash": null, "typed": {}}'),
  save() {
    stored("drafts", JSON.stringify(this));
  },
  moveTo(hash, keeps) {
    Object.assign(this, { hash, typed: keeps ? this.typed : {} }).save();
  },
  note(field) {
    this.typed[keyOf(field)] = field.value;
    if (field.value === field.defaultValue) delete this.typed[keyOf(field)];
    this.save();
  },
  // Returns a function that forgets the form's drafts, but for any that were typed on meanwhile.
  asOfNow(form) {
    const then = fieldsIn(form).map((field) => [keyOf(field), field.value]);
    return () => {
      for (const [key, value] of then) if (this.typed[key] === value) delete this.typed[key];
      this.save();
    };
  },
  restore(root) {
    for (const field of fieldsIn(root).filter((each) => keyOf(each) in this.typed)) {
      field.value = this.typed[keyOf(field)];
      field.closest("details")?.toggleAttribute("open", true);
    }
  },
};

const unsavedEditors = (root) => [...root.querySelectorAll("[data-kind=edit]")].filter((each) => each.value !== each.defaultValue);

// Returns a function that puts back the open sections and the scroll positions.
function rememberView(root) {
  const sections = [...root.querySelectorAll("details[id]")].map(({ id, open }) => [id, open]);
  const boxes = (id) => [...(document.getElementById(id)?.querySelectorAll(".sg-listing, .sg-graph, .sg-scroll, textarea") ?? [])];
  const scrolls = [...root.querySelectorAll("[data-stays]")].map(({ id }) => [id, boxes(id).map((box) => [box.scrollLeft, box.scrollTop])]);
  return () => {
    for (const [id, open] of sections) document.getElementById(id)?.toggleAttribute("open", open);
    for (const [id, places] of scrolls) boxes(id).forEach((box, at) => box.scrollTo(...(places[at] ?? [0, 0])));
  };
}

// Returns a function that puts the focus back. It never goes to another action's button, which a key would press.
function rememberFocus(root) {
  const focused = document.activeElement;
  if (!root.contains(focused) && focused !== document.body) return () => {};
  let control = focused;
  for (let dialog; (dialog = control?.closest("dialog")); ) control = openers.get(dialog.id);
  const isField = fieldsIn(root).includes(control);
  const nameOf = isField ? keyOf : (button) => button?.outerHTML;
  const twins = (name) => (isField ? fieldsIn(root) : [...root.querySelectorAll("button")]).filter((each) => nameOf(each) === name);
  const name = nameOf(control);
  const at = twins(name).indexOf(control);
  return (news, fallback) => {
    const twin = (isField || !news) && twins(name)[at];
    const target = twin || news || fallback;
    if (!twin && target.tabIndex < 0) target.tabIndex = -1;
    target.focus({ preventScroll: true });
    if (twin && typeof control.selectionStart === "number") twin.setSelectionRange(control.selectionStart, control.selectionEnd);
  };
}
