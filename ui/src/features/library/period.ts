import type { Filter } from '../../api/types';

interface Period {
  span: 'any' | 'today' | 'week' | 'month' | 'between';
  /** For `between`, as YYYY-MM-DD. Both days count, and either may be empty. */
  from: string;
  to: string;
}

export const ANY_TIME: Period = { span: 'any', from: '', to: '' };

export const SPANS: { id: Period['span']; title: string }[] = [
  { id: 'any', title: 'Any date' },
  { id: 'today', title: 'Today' },
  { id: 'week', title: 'Last 7 days' },
  { id: 'month', title: 'Last 30 days' },
  { id: 'between', title: 'Between…' },
];

const DAYS_BACK = { today: 0, week: 6, month: 29 };

/** Days begin at the user's own midnight. */
export function boundsOf(
  { span, from, to }: Period,
  now = new Date(),
): Pick<Filter, 'since' | 'before'> {
  if (span === 'any') return { since: null, before: null };
  if (span !== 'between') return { since: midnight(now, -DAYS_BACK[span]), before: null };
  return {
    since: midnight(new Date(`${from}T00:00`), 0),
    before: midnight(new Date(`${to}T00:00`), 1),
  };
}

/** In microseconds. `null` for a date that is missing. */
function midnight(date: Date, daysLater: number): number | null {
  const time = new Date(date.getFullYear(), date.getMonth(), date.getDate() + daysLater).getTime();
  return Number.isNaN(time) ? null : time * 1000;
}
