// Finds a unified diff in a text, and says what each of its lines is.

export interface PatchLine {
  /** A `file` line names the file that follows. `other` is any more of a header, or plain text. */
  kind: 'file' | 'hunk' | 'added' | 'removed' | 'same' | 'other';
  text: string;
}

type LineAt = (index: number) => string | undefined;

const OPENING = /^(diff --git |\*\*\* Begin Patch|@@ -\d+(,\d+)? \+\d+(,\d+)? @@)/;
const FILE = /^\*\*\* (Add|Update|Delete) File: /;
const HEADER =
  /^(diff -|index \w+\.\.|Index: |={20}|(new|deleted) file mode |(old|new) mode |similarity index |(rename|copy) (from|to) |Binary files |\\ No newline|\*\*\* (Begin|End|Move) )/;
const SIGNS: Partial<Record<string, PatchLine['kind']>> = {
  '+': 'added',
  '-': 'removed',
  ' ': 'same',
};
/** A tool may put a few lines of its own before its output. */
const MOST_LINES_BEFORE = 5;

/** The lines of the patch that begins at line `start`. None if no patch begins there. */
export function patchAt(lineAt: LineAt, start: number): PatchLine[] {
  if (!OPENING.test(lineAt(start) ?? '') && !namesFiles(lineAt, start)) return [];
  const lines: PatchLine[] = [];
  /** How many lines of the old file the hunk has still to show. Models miscount, so it ends nothing. */
  let owed = 0;
  for (let at = start, text = lineAt(at); text !== undefined; text = lineAt(++at)) {
    // Editors strip the space from an empty line that is unchanged.
    const isStripped = text === '' && owed > 0 && /^[-+ ]|^$/.test(lineAt(at + 1) ?? 'end');
    const kind = isStripped ? 'same' : kindAt(lineAt, at);
    if (!kind) break;
    if (kind === 'hunk') owed = Number(/^@@ -\d+,(\d+)/.exec(text)?.[1] ?? 0);
    if (kind === 'same' || kind === 'removed') owed -= 1;
    lines.push({ kind, text });
  }
  return lines;
}

/** Whether a text is a patch, but for a few lines before it and any after it. */
export function isPatch(text: string): boolean {
  const opening = text.split(/\r?\n/, MOST_LINES_BEFORE + 3);
  const lineAt = (index: number) => opening[index];
  return opening.some((_, at) => at <= MOST_LINES_BEFORE && patchAt(lineAt, at).length > 1);
}

/** Every line of a text that holds patches. In a `fragment`, lines need no header to be changes. */
export function readPatch(text: string, isFragment = false): PatchLine[] {
  const texts = text.trimEnd().split(/\r?\n/);
  const lineAt = (index: number) => texts[index];
  const lines: PatchLine[] = [];
  while (lines.length < texts.length) {
    const at = lines.length;
    const patch = patchAt(lineAt, at);
    for (const line of patch) lines.push(line);
    if (patch.length > 0) continue;
    lines.push({ kind: (isFragment && kindAt(lineAt, at)) || 'other', text: lineAt(at) ?? '' });
  }
  return lines;
}

function kindAt(lineAt: LineAt, at: number): PatchLine['kind'] | undefined {
  const text = lineAt(at) ?? '';
  // The line that names a file which is deleted is the first of the two.
  const isDeleted = (first: number) => lineAt(first + 1)?.startsWith('+++ /dev/null');
  if (namesFiles(lineAt, at)) return isDeleted(at) ? 'file' : 'other';
  if (namesFiles(lineAt, at - 1)) return isDeleted(at - 1) ? 'other' : 'file';
  if (FILE.test(text)) return 'file';
  if (text.startsWith('@@')) return 'hunk';
  return HEADER.test(text) ? 'other' : SIGNS[text.charAt(0)];
}

/** Only the hunk after them tells these two lines from a removed and an added one. */
function namesFiles(lineAt: LineAt, at: number): boolean {
  return ['--- ', '+++ ', '@@'].every((mark, offset) => lineAt(at + offset)?.startsWith(mark));
}
