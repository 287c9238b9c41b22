import MarkdownIt, { type StateBlock, type StateInline, type Token } from 'markdown-it';
import { isPatch, patchAt, readPatch, type PatchLine } from './patch';

// A model's text may format itself, but may not load, link to or run anything.
const markdown = new MarkdownIt({ html: false, linkify: false });
markdown.disable(['link', 'image', 'autolink', 'reference']);
markdown.inline.ruler.before('emphasis', 'multiplication', keepMultiplication);
markdown.block.ruler.before('table', 'patch', keepPatch, { alt: ['paragraph', 'blockquote'] });

/** The break before a last line such as `Answer: 12`, which would else join a table, a list or a quote above it. */
const ANSWER_LINE = /(?<!\n)\n(?=[*_]{0,2}Answer[*_]{0,2}:.*\s*$)/i;

/** Plain text, a patch, or an element around more parts. No HTML is ever made, so text cannot turn into markup. */
export type Part = string | { patch: PatchLine[] } | { tag: string; parts: Part[]; start?: string };

export function readMarkdown(text: string): Part[] {
  return partsOf(markdown.parse(text.replace(ANSWER_LINE, '\n\n'), {}));
}

/** The parser's tokens are a flat list, in which one opens an element and a later one closes it. */
function partsOf(tokens: Token[]): Part[] {
  const outer: Part[][] = [];
  let parts: Part[] = [];
  // The paragraphs of a tight list are hidden.
  for (const token of tokens.filter(({ hidden }) => !hidden)) {
    if (token.nesting === 1) {
      const element = { tag: token.tag, parts: [], start: token.attrGet('start')?.toString() };
      parts.push(element);
      outer.push(parts);
      parts = element.parts;
    } else if (token.nesting === -1) parts = outer.pop() ?? parts;
    else for (const part of partsIn(token)) parts.push(part);
  }
  return parts;
}

function partsIn({ type, tag, info, content, children }: Token): Part[] {
  const isMarked = type === 'patch' || (type === 'fence' && /^(u?diff|patch)\b/.test(info));
  if (isMarked || (type === 'fence' && isPatch(content)))
    return [{ patch: readPatch(content, isMarked) }];
  if (children) return partsOf(children);
  if (tag === 'br' || tag === 'hr') return [{ tag, parts: [] }, '\n'];
  if (tag !== 'code') return content ? [content] : [];
  const code = { tag, parts: [content] };
  return [type === 'code_inline' ? code : { tag: 'pre', parts: [code] }];
}

/** Markdown would make the same bullet of an added and a removed line. */
function keepPatch(state: StateBlock, start: number, end: number, silent: boolean): boolean {
  const lineAt = (line: number) =>
    line >= start && line < end
      ? state.getLines(line, line + 1, state.blkIndent, false)
      : undefined;
  const lines = patchAt(lineAt, start);
  if (lines.length < 2) return false;
  if (silent) return true;
  state.push('patch', '', 0).content = lines.map(({ text }) => text).join('\n');
  state.line = start + lines.length;
  return true;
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
