// `[[term]]` and `[[words|term]]` link to the glossary.

import type { Term } from '../../api/types';

interface Piece {
  words: string;
  /** `null` for plain text. */
  term: string | null;
}

export function piecesOf(text: string): Piece[] {
  return text.split(/\[\[(.+?)\]\]/).map((part, index) => {
    if (index % 2 === 0) return { words: part, term: null };
    const bar = part.lastIndexOf('|');
    return { words: bar < 0 ? part : part.slice(0, bar), term: part.slice(bar + 1).trim() };
  });
}

export function withoutLinks(text: string): string {
  return piecesOf(text)
    .map(({ words }) => words)
    .join('');
}

export function lookUp(name: string, terms: Term[]): Term | undefined {
  return terms.find(({ term }) => term.toLowerCase() === name.toLowerCase());
}

/** In alphabetical order, each once. */
export function termsWith(words: string, terms: Term[]): Term[] {
  const sought = words.trim().toLowerCase();
  return terms
    .filter((each) => lookUp(each.term, terms) === each)
    .filter(({ term, meaning, also }) =>
      [term, meaning, ...also].some((text) => text.toLowerCase().includes(sought)),
    )
    .toSorted((one, other) => one.term.localeCompare(other.term));
}
