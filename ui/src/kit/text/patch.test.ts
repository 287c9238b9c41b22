import { expect, test } from 'vitest';
import { readMarkdown } from './markdown';
import { isPatch, readPatch } from './patch';

const PATCH = `diff --git a/tide.sql b/tide.sql
index 8e8d319..6a1221b 100644
--- a/tide.sql
+++ b/tide.sql
@@ -1,4 +1,3 @@
 SELECT *

--- from the old table
-FROM tide
+FROM tides`;
const KINDS = 'other other other file hunk same same removed removed added';

const kindsIn = (markdown: string) =>
  readMarkdown(markdown).map((part) => {
    if (typeof part === 'string') return part;
    return 'patch' in part ? part.patch.map(({ kind }) => kind).join(' ') : part.tag;
  });

test.each([PATCH, `\n${PATCH}\n`, PATCH.replaceAll('\n', '\r\n'), `\`\`\`\n${PATCH}\n\`\`\``])(
  'an answer that is a patch is no list',
  (text) => expect(kindsIn(text)).toEqual([KINDS]),
);

test('the words around a patch stay Markdown', () => {
  expect(kindsIn(`The fix:\n${PATCH}\n\n- It is **tested**.`)).toEqual(['p', KINDS, 'ul']);
});

test('without its headers, only what is marked as a diff is one', () => {
  expect(kindsIn('```diff\n-low\n+high\n```')).toEqual(['removed added']);
  expect(kindsIn('- low\n+ high\n\n---')).toEqual(['ul', 'ul', 'hr', '\n']);
});

test('a result keeps every line, of the patch or not', () => {
  const result = `Exit code: 0\n${PATCH}\nDone.\n- one more`;
  expect(isPatch(result)).toBe(true);
  expect(readPatch(result).map(({ text }) => text)).toEqual(result.split('\n'));
  expect(readPatch(result).at(-1)?.kind).toBe('other');
  expect(isPatch('--- Report ---\n+++ good\n- bad')).toBe(false);
});
