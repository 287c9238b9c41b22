/** How much of its neighbours to show with an item, in pixels, if there is room. */
const CONTEXT = 72;
/** The same, sideways. */
const EDGE = 24;

/**
 * Scrolls a list just far enough to show one of its items.
 * `scrollIntoView` would scroll the page as well, which fights the user in a low window.
 * `covered` is the height of a heading that lies over the top of the list.
 */
export function reveal(
  item: Element,
  list: Element,
  { covered = 0, context = CONTEXT } = {},
): void {
  const itemBox = item.getBoundingClientRect();
  const listBox = list.getBoundingClientRect();
  const margin = Math.max(0, Math.min(context, (listBox.height - covered - itemBox.height) / 2));
  const hiddenAbove = listBox.top + covered + margin - itemBox.top;
  const hiddenBelow = itemBox.bottom - (listBox.bottom - margin);
  if (hiddenAbove > 0) list.scrollTop -= hiddenAbove;
  else if (hiddenBelow > 0) list.scrollTop += Math.min(hiddenBelow, -hiddenAbove);

  if (itemBox.width > listBox.width) return;
  const hiddenLeft = listBox.left + EDGE - itemBox.left;
  const hiddenRight = itemBox.right - (listBox.right - EDGE);
  if (hiddenLeft > 0) list.scrollLeft -= hiddenLeft;
  else if (hiddenRight > 0) list.scrollLeft += hiddenRight;
}
