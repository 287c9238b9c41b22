import { flushSync, mount, unmount, type Component } from 'svelte';

/** What a component draws in its one `svg` element, as a file that needs nothing else. */
export function svgFile<Props extends Record<string, unknown>>(
  picture: Component<Props>,
  props: Props,
): string {
  const target = document.createElement('div');
  const mounted = mount(picture, { target, props });
  flushSync();
  // The serializer escapes all text. The empty comments are Svelte's bookmarks.
  const svg = new XMLSerializer().serializeToString(target.firstElementChild ?? target);
  void unmount(mounted);
  return `<?xml version="1.0" encoding="UTF-8"?>\n${svg.replaceAll('<!---->', '')}\n`;
}
