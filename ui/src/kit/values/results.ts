// Tool results that have a shape worth knowing.

import type { JsonValue } from '../../api/types';
import { isImage } from '../text/images';
import { byName } from '../text/json';

/** The words of an MCP result that comes with images. `null` for any other result. */
export function captionOf(result: JsonValue): string | null {
  const { text, images, ...others } = byName(result);
  if (typeof text !== 'string' || !Array.isArray(images) || images.length === 0) return null;
  const areDrawn = images.every((url) => typeof url === 'string' && isImage(url));
  return areDrawn && Object.keys(others).length === 0 ? text : null;
}

export interface TestReport {
  passed: number;
  failed: number;
  /** Those that failed come first. */
  tests: { name: string; error: string | null }[];
}

export function testReportOf(result: JsonValue): TestReport | null {
  const { passed, failed, tests, ...others } = byName(result);
  if (typeof passed !== 'number' || typeof failed !== 'number') return null;
  // A report has no place for any other field, which must not go unseen.
  if (!Array.isArray(tests) || Object.keys(others).length > 0) return null;
  const read = tests.map((test) => {
    const { name, error } = byName(test);
    return { name: String(name), error: typeof error === 'string' ? error : null };
  });
  const failedFirst = read.toSorted((a, b) => Number(a.error === null) - Number(b.error === null));
  return { passed, failed, tests: failedFirst };
}
