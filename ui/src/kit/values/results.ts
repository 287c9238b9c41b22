// Tool results that have a shape worth knowing.

import type { JsonValue, Step } from '../../api/types';
import { isImportedStep } from '../../run/story/imported';
import { isImage } from '../text/images';
import { fieldsOf } from '../text/json';

interface Sourced {
  /** `null` for a result that is worked out, and not looked up. */
  source: { live: true; service: string } | { live: false } | null;
  /** The result without its `source` field. */
  value: JsonValue;
}

export function sourced(result: JsonValue): Sourced {
  const { source, ...value } = Object.fromEntries(fieldsOf(result) ?? []);
  if (source === 'sample data') return { source: { live: false }, value };
  if (typeof source !== 'string' || !source.startsWith('live:')) {
    return { source: null, value: result };
  }
  return { source: { live: true, service: source.slice('live:'.length).trim() }, value };
}

/** Whatever a trace's result says of itself, it is not live, and not data of ours. */
export function sourcedIn(step: Step, result = step.result): Sourced {
  return isImportedStep(step) ? { source: null, value: result } : sourced(result);
}

/** The words of an MCP result that comes with images. `null` for any other result. */
export function captionOf(result: JsonValue): string | null {
  const { text, images, ...others } = Object.fromEntries(fieldsOf(result) ?? []);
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
  const { passed, failed, tests, ...others } = Object.fromEntries(fieldsOf(result) ?? []);
  if (typeof passed !== 'number' || typeof failed !== 'number') return null;
  // A report has no place for any other field, which must not go unseen.
  if (!Array.isArray(tests) || Object.keys(others).length > 0) return null;
  const read = tests.map((test) => {
    const { name, error } = Object.fromEntries(fieldsOf(test) ?? []);
    return { name: String(name), error: typeof error === 'string' ? error : null };
  });
  const failedFirst = read.toSorted((a, b) => Number(a.error === null) - Number(b.error === null));
  return { passed, failed, tests: failedFirst };
}
