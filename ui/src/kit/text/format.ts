// Numbers and names as people read them. The interface is in English, so these are too.

import { once } from './once';

const numbers = once(() => new Intl.NumberFormat('en'));
const lists = once(() => new Intl.ListFormat('en-GB'));
const dates = once(
  () => new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' }),
);

/** An unknown count is never shown as 0. */
export function number(value: number | null): string {
  return value === null ? 'unknown' : numbers().format(value);
}

export function plural(amount: number, noun: string): string {
  return amount === 1 ? noun : `${noun}s`;
}

export function count(amount: number, noun: string): string {
  return `${number(amount)} ${plural(amount, noun)}`;
}

export function capitalised(word: string): string {
  return word.replace(/^./, (first) => first.toUpperCase());
}

export function list(items: string[]): string {
  return lists().format(items);
}

export function duration(milliseconds: number): string {
  if (milliseconds === 0) return '0 ms';
  if (milliseconds < 1) return '<1 ms';
  if (milliseconds < 999.5) return `${Math.round(milliseconds)} ms`;
  if (milliseconds < 59_950) return `${(milliseconds / 1000).toFixed(1)} s`;
  const seconds = Math.round(milliseconds / 1000);
  if (seconds >= 3600)
    return `${number(Math.floor(seconds / 3600))} h ${Math.floor(seconds / 60) % 60} min`;
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

export function bytes(amount: number): string {
  if (amount > 0 && amount < 0.5e6) return '<1 MB';
  return amount >= 999.5e6 ? `${(amount / 1e9).toFixed(1)} GB` : `${Math.round(amount / 1e6)} MB`;
}

export function dateAndTime(microseconds: number): string {
  return dates().format(microseconds / 1000);
}

/** The title of a bot or a scenario. A saved run may name one that this version does not know. */
export function titleOf(id: string, known: { id: string; title: string }[]): string {
  return known.find((item) => item.id === id)?.title ?? id;
}

/** A share from 0 to 1. Only none and all are rounded to 0% and 100%. */
export function percent(share: number): string {
  if (share > 0 && share < 0.001) return '<0.1%';
  if (share < 1 && share > 0.999) return '>99.9%';
  const isNearAnEnd = share < 0.1 || share > 0.99;
  return `${Number((100 * share).toFixed(isNearAnEnd ? 1 : 0))}%`;
}

/** The beginning of a text, with … if there is more. */
export function clipped(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most)}…` : text;
}
