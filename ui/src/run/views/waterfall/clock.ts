import { countLeading } from '../../../kit/text/halving';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

/** From and to, in milliseconds. */
export type Stretch = [from: number, to: number];

/** A clock that stands still while nothing works. Work that is done at once counts once. */
export class WorkClock {
  readonly total: number;
  /** In order, and without overlaps. */
  readonly #stretches: { from: number; to: number; workedBefore: number }[] = [];

  constructor(work: Stretch[]) {
    let total = 0;
    for (const [from, to] of work.toSorted((a, b) => a[0] - b[0])) {
      const last = this.#stretches.at(-1);
      if (last && from <= last.to) {
        total += Math.max(0, to - last.to);
        last.to = Math.max(last.to, to);
      } else {
        this.#stretches.push({ from, to, workedBefore: total });
        total += to - from;
      }
    }
    this.total = total;
  }

  /** How much work had been done by this time. */
  at(time: number): number {
    const begun = countLeading(this.#stretches, ({ from }) => from <= time);
    const last = this.#stretches[begun - 1];
    return last ? last.workedBefore + Math.min(time, last.to) - last.from : 0;
  }

  /** Round times from 0, at most five of them. */
  get ticks(): number[] {
    if (this.total < 1) return [0];
    const unit = [HOUR, MINUTE].find((length) => this.total >= length) ?? 1;
    const power = unit * 10 ** Math.floor(Math.log10(this.total / unit / 5));
    const every = [1, 2, 5, 10].map((times) => times * power).find((step) => this.total / step < 5);
    const step = Math.max(1, every ?? 1);
    return Array.from({ length: Math.floor(this.total / step) + 1 }, (_, index) => index * step);
  }
}
