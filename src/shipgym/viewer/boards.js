// What a board does by itself, on the page and in a report.

function lightCalls({ target }) {
  const name = target.closest?.("[data-node]")?.dataset.node;
  for (const path of target.closest?.(".sg-graph")?.querySelectorAll("path") ?? []) {
    path.classList.toggle("sg-lit", [path.dataset.from, path.dataset.to].includes(name));
  }
}
addEventListener("pointerover", lightCalls);
addEventListener("focusin", lightCalls);

// Scrolls each timeline to today, and each graph to its first alarm.
function showWhatMatters(root) {
  for (const graph of root.querySelectorAll(".sg-graph")) {
    const [box, alarm] = [graph, graph.querySelector(".sg-bad")].map((each) => each?.getBoundingClientRect());
    if (alarm?.bottom > box.bottom) graph.scrollTop = alarm.top - box.top - box.height / 3;
  }
  for (const timeline of root.querySelectorAll(".sg-timeline")) {
    const share = timeline.style.getPropertyValue("--today") / timeline.style.getPropertyValue("--days");
    timeline.scrollLeft = share * timeline.scrollWidth - timeline.clientWidth / 2;
  }
}
