// Colour is kept for authors, so code is told apart by weight and by greys.

import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const MUTED = { color: 'var(--muted)' };
const SHADE = 'color-mix(in srgb, var(--text) 16%, transparent)';

const highlighting = HighlightStyle.define([
  { tag: [tags.keyword, tags.atom, tags.bool], fontWeight: '720' },
  {
    tag: [tags.function(tags.definition(tags.variableName)), tags.propertyName],
    fontWeight: '600',
  },
  { tag: tags.string, ...MUTED },
  { tag: tags.comment, ...MUTED, fontStyle: 'italic' },
]);

const theme = EditorView.theme({
  '&': { height: '100%', fontSize: '0.9rem' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '1.55' },
  '.cm-content': { caretColor: 'var(--text)', padding: '0.5rem 0' },
  '.cm-gutters': { ...MUTED, background: 'none', border: 'none' },
  '.cm-gutters .cm-lineNumbers .cm-gutterElement': { padding: '0 0.6rem 0 0' },
  '.cm-activeLine, .cm-activeLineGutter': { background: 'none' },
  '&.cm-focused .cm-activeLine': { background: 'var(--well)' },
  '&.cm-focused .cm-matchingBracket, .cm-searchMatch': { background: SHADE },
  '&.cm-focused .cm-nonmatchingBracket': { background: 'none' },
  '.cm-searchMatch-selected': { background: SHADE, outline: '1.5px solid var(--text)' },
  '.cm-specialChar': MUTED,

  '.cm-lintRange-error': {
    backgroundImage: 'none',
    textDecorationLine: 'underline',
    textDecorationStyle: 'wavy',
    textDecorationSkipInk: 'none',
    textUnderlineOffset: '0.25em',
  },
  '.cm-lintPoint:after': { borderBottomColor: 'var(--text)' },
  '.cm-lint-marker-error': {
    background: 'var(--text)',
    clipPath: 'polygon(50% 10%, 100% 100%, 0 100%)',
    content: 'normal',
    marginTop: '0.1em',
  },
  '.cm-diagnostic-error': { border: 'none', fontFamily: 'Inter', maxWidth: '30rem' },
  '.cm-tooltip, .cm-panels': { background: 'var(--surface)', color: 'var(--text)' },
  '.cm-tooltip': { border: '1px solid var(--line-strong)', borderRadius: 'var(--radius)' },
  '.cm-panels-bottom': { borderTop: '1px solid var(--line)' },
  '.cm-textfield, .cm-button': {
    background: 'var(--surface)',
    border: '1px solid var(--line-strong)',
    borderRadius: '0.3rem',
    fontSize: 'var(--small)',
  },
});

export const look = [theme, syntaxHighlighting(highlighting)];
