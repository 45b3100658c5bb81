// What a board does by itself, on the page and in a report.

function lightCalls({ target }) {
  const name = target.closest?.("[data-node]")?.dataset.node;
  for (const path of target.closest?.(".sg-graph")?.querySelectorAll("path") ?? []) {
    path.classList.toggle("sg-lit", [path.dataset.from, path.dataset.to].includes(name));
  }
}
addEventListener("pointerover", lightCalls);
addEventListener("focusin", lightCalls);

function scrollToToday(root) {
  for (const timeline of root.querySelectorAll(".sg-timeline")) {
    const share = timeline.style.getPropertyValue("--today") / timeline.style.getPropertyValue("--days");
    timeline.scrollLeft = share * timeline.scrollWidth - timeline.clientWidth / 2;
  }
}
