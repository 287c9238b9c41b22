const NAME = 'found';
const MOST_MARKS = 1000;

/**
 * Marks words wherever they are drawn inside an element, until the returned function is called.
 * The browser paints the marks over the text, so no component has to know of them.
 */
export function highlight(root: Element, patterns: RegExp[]): () => void {
  // An older WebKit still finds the steps, and only lacks the marks.
  if (!('highlights' in CSS) || patterns.length === 0) return () => {};
  const any = new RegExp(patterns.map(({ source }) => source).join('|'), 'gi');
  const paint = () => CSS.highlights.set(NAME, new Highlight(...rangesIn(root, any)));
  const observer = new MutationObserver(paint);
  observer.observe(root, { subtree: true, childList: true, characterData: true });
  paint();
  return () => {
    observer.disconnect();
    CSS.highlights.delete(NAME);
  };
}

function rangesIn(root: Element, pattern: RegExp): Range[] {
  const ranges: Range[] = [];
  // The inspector comes first, in case the marks run out.
  for (const part of [...root.querySelectorAll('[data-findable]')].reverse()) {
    const texts = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      for (const found of texts.currentNode.nodeValue?.matchAll(pattern) ?? []) {
        const range = new Range();
        range.setStart(texts.currentNode, found.index);
        range.setEnd(texts.currentNode, found.index + found[0].length);
        if (ranges.push(range) === MOST_MARKS) return ranges;
      }
    }
  }
  return ranges;
}
