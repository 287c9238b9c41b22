// Colour is kept for authors, so Rust is set off only by weight: keywords and comments.

const KEYWORDS =
  'async await break else fn for if in let loop match move mut pub return use while'.split(' ');
const PIECES = /"(?:\\.|[^"])*"|\/\/.*|\w+|[^"\w/]+|./g;

interface Piece {
  text: string;
  kind?: 'keyword' | 'comment';
}

export function piecesOf(line: string): Piece[] {
  return (line.match(PIECES) ?? []).map((text) => ({
    text,
    kind: text.startsWith('//') ? 'comment' : KEYWORDS.includes(text) ? 'keyword' : undefined,
  }));
}
