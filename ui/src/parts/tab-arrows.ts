/** The arrow keys of a tab list, which wrap around. `index` is of the tab that has the focus. */
export function tabByArrow<T>(event: KeyboardEvent, tabs: T[], index: number): T | undefined {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!by) return undefined;
  event.preventDefault();
  return tabs.at((index + by) % tabs.length);
}
