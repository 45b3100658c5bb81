// An episode is its link: the address holds its options and actions, compressed.

const piped = (bytes, stream) => new Response(new Blob([bytes]).stream().pipeThrough(stream));

async function packed(link) {
  const bytes = new Uint8Array(await piped(JSON.stringify(link), new CompressionStream("deflate")).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")).replace(/[+/=]/g, (mark) => ({ "+": "-", "/": "_", "=": "" })[mark]);
}

function unpacked(text) {
  const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
  return piped(bytes, new DecompressionStream("deflate")).json();
}

// Only this page can write to its history's state, so that marks a link as the visitor's own.
// The expert's play, `watched`, has one place after their episode, which the next thing shown takes over.
function record(hash, isNew, watched = null) {
  history[isNew && !history.state?.watched ? "pushState" : "replaceState"]({ own: true, watched }, "", location.href.split("#")[0] + hash);
  stored("link", hash);
}

// Another site could send a visitor here with actions of its choice, and an action may run code.
function consents(link, signal) {
  const dialog = document.getElementById("offered");
  dialog.querySelector(".sg-code").textContent = link.actions.map((action) => JSON.stringify(action)).join("\n");
  dialog.returnValue = "";
  dialog.showModal();
  signal.addEventListener("abort", () => dialog.close());
  return new Promise((answer) => dialog.addEventListener("close", () => answer(dialog.returnValue === "play"), { once: true }));
}
