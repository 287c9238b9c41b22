import { expect, test } from 'vitest';
import type { ImportedFile } from '../../api/types';
import { summarise } from './report';

function stoppedAfter(added: number): ImportedFile {
  const error = { cause: 'The import was cancelled.', remedy: 'Import it again.' };
  const rest = { format: null, updated: 0, unchanged: 0, comparison: null, warnings: [] };
  return { ...rest, name: 'log.jsonl', added, error };
}

test('a file that gave some of its runs is not called refused', () => {
  expect(summarise({ files: [stoppedAfter(500), stoppedAfter(0)], cancelled: true })).toBe(
    'Cancelled. 500 new runs. 1 file imported in part. 1 file not imported.',
  );
});
