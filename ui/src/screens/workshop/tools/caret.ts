import type { PythonFunction } from '../../../api/types';

const DEFINITION = /^(?:async\s+)?def\s+([\p{L}\p{N}_]+)/u;

/** Each `def` at the top level. They can be found even if the text cannot be parsed. */
export function definitionsIn(python: string): { name: string; line: number }[] {
  return python.split('\n').flatMap((text, index) => {
    const name = DEFINITION.exec(text)?.[1];
    return name ? [{ name, line: index + 1 }] : [];
  });
}

/** The function that has the caret, or else the one above it, or else the first. */
export function nameAt(line: number, python: string, sound: PythonFunction[]): string | undefined {
  const around = sound.find(({ first_line, last_line }) => first_line <= line && line <= last_line);
  const definitions = definitionsIn(python);
  const nearest = definitions.findLast((definition) => definition.line <= line) ?? definitions[0];
  return around?.spec.name ?? nearest?.name;
}
