import { refuse } from '../../../api/problem';
import type { JsonValue } from '../../../api/types';
import { fieldsOf, type Field } from '../../../kit/text/json';
import { isSame } from '../../../kit/text/same';
import { draftOf, factsOf, fieldsIn, jsonOf, type Draft, type FormField } from '../../facts/form';
import { blankOf, type Addition } from './schema';

/** An object that follows a schema, as it is typed: into a form where that will do, or else as JSON. */
export class ValueDraft {
  readonly schema: JsonValue | undefined;
  readonly fields: FormField[];
  form: Draft;
  /** `null` while the form is in use. */
  json: string | null;

  /** Without a `given` value, it begins blank. */
  constructor(schema: JsonValue | undefined, given?: JsonValue) {
    this.schema = schema;
    this.fields = fieldsIn(schema).map(keepingLines);
    this.form = $state(draftOf(this.fields, given ?? null));
    const inForm = schema !== undefined && fitsForm(this.fields, given);
    this.json = $state(inForm ? null : written(given ?? blankOf(schema)));
  }

  /** Throws a Problem for what cannot be read. Whether it fits the schema is for the engine to say. */
  read(): JsonValue {
    return this.json === null ? factsOf(this.fields, this.form) : jsonOf('text', this.json);
  }

  /** All that is typed, whether or not it can be read. */
  get typed(): string {
    return this.json ?? JSON.stringify(this.form);
  }

  switchToJson(): void {
    const blank = fieldsOf(blankOf(this.schema)) ?? [];
    this.json = written(Object.fromEntries([...blank, ...filledIn(this.fields, this.form)]));
  }

  get hasForm(): boolean {
    return this.fields.length > 0 && fitsForm(this.fields, undefined);
  }

  /** Throws a Problem if the form would alter the JSON so far. */
  switchToForm(): void {
    const value = this.read();
    if (!fitsForm(this.fields, value)) {
      refuse(
        'The form cannot hold this JSON as it is.',
        'Make it fit the schema, or go on in JSON.',
      );
    }
    [this.form, this.json] = [draftOf(this.fields, value), null];
  }

  /** Throws a Problem if the JSON so far cannot be read. */
  add({ list, blank }: Addition): void {
    const value = Object.fromEntries(fieldsOf(this.read()) ?? []);
    const items = value[list];
    this.json = written({ ...value, [list]: [...(Array.isArray(items) ? items : []), blank] });
  }
}

export function written(value: JsonValue): string {
  return JSON.stringify(value, null, 2);
}

/** A form that is half filled in. What is missing is left out, and what cannot be read stays text. */
function filledIn(fields: FormField[], form: Draft): Field[] {
  return fields.flatMap((field): Field[] => {
    try {
      return fieldsOf(factsOf([{ ...field, required: false }], form)) ?? [];
    } catch {
      const records = form.lists[field.name]?.map((record) =>
        Object.fromEntries(filledIn(field.fields, record)),
      );
      return [[field.name, records ?? form.texts[field.name] ?? '']];
    }
  });
}

/** A tool may be given a whole file, in which every space counts. */
function keepingLines(field: FormField): FormField {
  const isFreeText = field.kind === 'text' && field.choices.length === 0;
  return isFreeText ? { ...field, kind: 'lines' } : field;
}

/** A form will do only if it gives the value back as it is. A browser would drop carriage returns. */
function fitsForm(fields: FormField[], given: JsonValue | undefined): boolean {
  if (fields.some(({ kind }) => kind === 'json')) return false;
  if (given === undefined) return true;
  if (JSON.stringify(given).includes('\\r')) return false;
  try {
    return isSame(factsOf(fields, draftOf(fields, given)), given);
  } catch {
    return false;
  }
}
