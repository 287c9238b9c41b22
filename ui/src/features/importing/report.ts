// An import's progress and outcome, in words.

import type { ImportedFile, ImportProgress, ImportReport } from '../../api/types';
import { bytes, count, number } from '../../kit/text/format';

type Tally = Pick<ImportedFile, 'added' | 'updated' | 'unchanged'>;

export function tallyOf(files: Tally[]): Tally {
  const sum = (change: keyof Tally) => files.reduce((total, file) => total + file[change], 0);
  return { added: sum('added'), updated: sum('updated'), unchanged: sum('unchanged') };
}

export function runsIn({ added, updated, unchanged }: Tally): number {
  return added + updated + unchanged;
}

/** Such as "3 new runs, 1 updated". */
export function describeTally({ added, updated, unchanged }: Tally): string {
  const changes = Object.entries({ new: added, updated, unchanged }).filter(([, runs]) => runs > 0);
  const parts = changes.map(([change, runs], index) =>
    index === 0 ? count(runs, `${change} run`) : `${number(runs)} ${change}`,
  );
  return parts.join(', ') || 'No runs';
}

export function summarise({ files, cancelled }: ImportReport): string {
  const failed = files.filter(({ error }) => error);
  const partly = failed.filter((file) => runsIn(file) > 0).length;
  const refused = failed.length - partly;
  return [
    cancelled && 'Cancelled.',
    `${describeTally(tallyOf(files))}.`,
    partly > 0 && `${count(partly, 'file')} imported in part.`,
    refused > 0 && `${count(refused, 'file')} not imported.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** The comparison to open at once, if the import came to just one run. */
export function onlyComparison({ files, cancelled }: ImportReport): string | null {
  if (cancelled || runsIn(tallyOf(files)) !== 1) return null;
  return files.find(({ comparison }) => comparison)?.comparison ?? null;
}

export function needsAttention({ error, warnings }: ImportedFile): boolean {
  return error !== null || warnings.length > 0;
}

/** Refusals come first, and then warnings, so that a long list cannot hide them. */
export function worstFirst(files: ImportedFile[]): ImportedFile[] {
  const weight = (file: ImportedFile) => Number(file.error !== null) + Number(needsAttention(file));
  return files.toSorted((a, b) => weight(b) - weight(a));
}

export function describeProgress({ progress, size }: ImportProgress): string {
  if (progress.stage === 'saving')
    return `Saving: ${number(progress.runs)} of ${count(progress.of, 'run')}`;
  return size === null || size < 1e6
    ? 'Reading'
    : `Reading: ${bytes(progress.bytes)} of ${bytes(size)}`;
}

/** Reading counts as the first half of a file, and saving as the second. */
export function shareDone({ progress, size, file, files }: ImportProgress): number {
  const halves =
    progress.stage === 'saving'
      ? 1 + progress.runs / Math.max(1, progress.of)
      : Math.min(1, progress.bytes / (size || Infinity));
  return (file - 1 + halves / 2) / files;
}
