/** The arrow keys of a tab in a tab list. They choose its neighbour, and wrap around. */
export function chooseTabByArrow(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!by) return;
  event.preventDefault();
  const tab = event.currentTarget;
  const tabs = [...(tab.parentElement?.querySelectorAll<HTMLElement>('[role=tab]') ?? [])];
  const next = tabs.at((tabs.indexOf(tab) + by) % tabs.length);
  next?.focus();
  next?.click();
}
