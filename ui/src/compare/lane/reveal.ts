const MARGIN = 14;

/**
 * Scrolls a list just far enough to show one of its items.
 * `scrollIntoView` would scroll the page as well, which fights the user in a low window.
 */
export function reveal(item: Element, list: Element): void {
  const itemBox = item.getBoundingClientRect();
  const listBox = list.getBoundingClientRect();
  const hiddenAbove = listBox.top + MARGIN - itemBox.top;
  const hiddenBelow = itemBox.bottom - (listBox.bottom - MARGIN);
  if (hiddenAbove > 0) list.scrollTop -= hiddenAbove;
  else if (hiddenBelow > 0) list.scrollTop += Math.min(hiddenBelow, -hiddenAbove);
}
