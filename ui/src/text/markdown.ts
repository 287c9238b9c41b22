import MarkdownIt, { type StateInline } from 'markdown-it';

// A model's text may format itself, but may not load, link to or run anything.
const markdown = new MarkdownIt({ html: false, linkify: false, breaks: true });
markdown.disable(['link', 'image', 'autolink', 'reference']);
markdown.inline.ruler.before('emphasis', 'multiplication', keepMultiplication);

export function markdownToHtml(text: string): string {
  return markdown.render(text);
}

/** Markdown would read `2300*1.18*2` as an italic 1.18, and so change the sum. */
function keepMultiplication(state: StateInline, silent: boolean): boolean {
  if (state.src[state.pos] !== '*' || !/[\w)%]/.test(state.src[state.pos - 1] ?? '')) return false;
  const stars = /^\*+(?=[\w($])/.exec(state.src.slice(state.pos, state.posMax))?.[0];
  if (!stars) return false;
  if (!silent) state.pending += stars;
  state.pos += stars.length;
  return true;
}
