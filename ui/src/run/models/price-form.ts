import type { Command, ModelAddress, PriceRow, Provider } from '../../api/types';
import { decimal, optional } from '../../kit/text/typed';
import { bareName, baseUrlOf, hostOf } from '../settings/address';

/** What a row of the table is the price of. */
export type Priced = Pick<PriceRow, 'server' | 'model'>;

/** A row as it is typed. */
interface PriceForm extends Priced {
  input: string;
  cachedInput: string;
  output: string;
}

/** `null` for a local model, which is free. */
export function pricedAs(model: ModelAddress, providers: Provider[]): Priced | null {
  const url = baseUrlOf(model, providers);
  return url ? { server: hostOf(url), model: bareName(model.spec) } : null;
}

export function toForm({ server, model, price }: Priced & Partial<PriceRow>): PriceForm {
  return {
    server,
    model,
    input: String(price?.input ?? ''),
    cachedInput: String(price?.cached_input ?? ''),
    output: String(price?.output ?? ''),
  };
}

/** Throws a Problem for what cannot be read. */
export function toCommand(form: PriceForm): Extract<Command, { command: 'save_price' }> {
  const dollars = (name: string, text: string) => decimal(name, text, 'dollars');
  return {
    command: 'save_price',
    server: form.server.trim(),
    model: form.model.trim(),
    price: {
      input: dollars('input price', form.input),
      cached_input: optional(dollars, 'cached input price', form.cachedInput),
      output: dollars('output price', form.output),
      date: null,
    },
  };
}
