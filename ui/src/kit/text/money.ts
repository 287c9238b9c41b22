// Costs and prices, in US dollars.

import type { Price, Run, Totals } from '../../api/types';
import { once } from './once';

const inDollars = (digits: Intl.NumberFormatOptions) =>
  once(() => new Intl.NumberFormat('en', { style: 'currency', currency: 'USD', ...digits }));

const cents = inDollars({});
const tiny = inDollars({ maximumSignificantDigits: 2 });
const exact = inDollars({ maximumFractionDigits: 10 });
const days = once(() => new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeZone: 'UTC' }));

/** One call often costs a small part of a cent, which must not read as $0.00. */
export function dollars(amount: number): string {
  return (amount < 0.0995 ? tiny() : cents()).format(amount);
}

export function isFree(price: Price | null): boolean {
  return price !== null && price.input === 0 && price.output === 0 && !price.cached_input;
}

export function cost(amount: number | null, price: Price | null): string {
  if (amount === null) return 'unknown';
  return isFree(price) ? 'free' : dollars(amount);
}

export function runCost(totals: Totals, price: Price | null): string {
  if (totals.cost === null && totals.known_cost) return `at least ${dollars(totals.known_cost)}`;
  return cost(totals.cost, price);
}

/** What the lanes cost together. With one unknown cost, the sum is a least amount. */
export function totalCost(runs: Run[]): string {
  const known = runs.reduce((sum, { totals }) => sum + (totals.cost ?? totals.known_cost ?? 0), 0);
  if (runs.some(({ totals }) => totals.cost === null)) {
    return known > 0 ? `at least ${dollars(known)}` : 'unknown';
  }
  if (runs.every(({ setup }) => isFree(setup.price))) return 'free';
  return known > 0 ? `about ${dollars(known)}` : dollars(0);
}

/** The price of a million tokens, with every digit that it was given. */
export function rate(amount: number): string {
  return exact().format(amount);
}

export function rates({ input, cached_input, output }: Price): string {
  const cached = cached_input === null ? '' : `${rate(cached_input)} cached, `;
  return `${rate(input)} in, ${cached}${rate(output)} out`;
}

/** The table can be edited by hand, so a date that cannot be read is shown as written. */
export function day(date: string): string {
  const time = Date.parse(date);
  return Number.isNaN(time) ? date : days().format(time);
}
