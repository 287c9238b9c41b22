import type { Estimate } from '../../../api/types';
import { count, duration, number } from '../../../kit/text/format';
import { dollars } from '../../../kit/text/money';

interface Figure {
  name: string;
  value: string;
  detail: string;
}

/** An estimate has two digits at most. */
function rough(amount: number): string {
  return number(Number(amount.toPrecision(2)));
}

function roughTime(seconds: number): string {
  if (seconds < 90) return `${Math.max(1, Math.round(seconds))} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 60 ? `${minutes} min` : duration(minutes * 60_000);
}

export function figuresOf(estimate: Estimate): Figure[] {
  const { model_calls, most_model_calls, tokens, cost, seconds } = estimate;
  const guess = (name: string, value: string | null, whyUnknown: string): Figure =>
    value === null
      ? { name, value: 'unknown', detail: whyUnknown }
      : { name, value: `about ${value}`, detail: '' };
  const calls = guess('Model calls', model_calls === null ? null : number(model_calls), '');
  return [
    { name: 'Runs', value: number(estimate.runs), detail: `in ${count(estimate.trials, 'trial')}` },
    { ...calls, detail: `at most ${number(most_model_calls)}` },
    guess('Tokens', tokens === null ? null : rough(tokens), 'no earlier count'),
    cost === 0
      ? { name: 'Cost', value: 'free', detail: '' }
      : guess('Cost', cost === null ? null : dollars(cost), 'no price or count'),
    guess('Time', seconds === null ? null : roughTime(seconds), 'no earlier run'),
  ];
}
