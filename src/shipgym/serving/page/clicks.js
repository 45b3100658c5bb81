// Tells a meant click from the second half of a double one.

const DOUBLE_CLICK = 350;
const TIME_TO_READ = 1200;
const SAME_PLACE = 4;

let lastClick = null;

// "again" on the same button, "moved" on whatever the first click put there, and otherwise nothing.
function strayClick(event, button) {
  if (!event.detail) return null; // It came from the keyboard.
  const [earlier, click] = [lastClick, { x: event.clientX, y: event.clientY, at: event.timeStamp, on: button.outerHTML }];
  lastClick = click;
  if (!earlier || Math.hypot(click.x - earlier.x, click.y - earlier.y) >= SAME_PLACE) return null;
  if (click.at - earlier.at < DOUBLE_CLICK) return "again";
  return click.on !== earlier.on && (event.detail > 1 || click.at - earlier.at < TIME_TO_READ) ? "moved" : null;
}
