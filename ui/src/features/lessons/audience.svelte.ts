import { createContext } from 'svelte';
import { takingTurns } from '../../api/taking-turns';
import type { Audience, Command, LessonProgress, Vote } from '../../api/types';
import { getCall } from '../../kit/state/context';

/** What this class has done so far: its progress in the lessons, and its votes. */
export class AudienceRecord {
  /** Counts the loads, so that a form knows when what it shows has been replaced. */
  loads = $state(0);

  #saved = $state.raw<Audience>({ lessons: {}, votes: {} });
  /** Calls take turns, so that the last change is the one that is kept. */
  readonly #inTurn = takingTurns();
  readonly #call = getCall();

  progressIn(lesson: string): LessonProgress | undefined {
    return this.#saved.lessons[lesson];
  }

  voteOn(run: string): Vote | undefined {
    return this.#saved.votes[run];
  }

  async load(): Promise<void> {
    const before = this.#saved;
    const loaded = await this.#inTurn(() => this.#call({ command: 'audience' }));
    // What has changed here meanwhile is newer, and is on its way to the file.
    if (this.#saved !== before) return this.load();
    this.#saved = loaded;
    this.loads += 1;
  }

  /** It shows at once, and holds until the next load even if it cannot be saved. */
  saveProgress(lesson: string, progress: LessonProgress): Promise<unknown> {
    this.#saved = { ...this.#saved, lessons: { ...this.#saved.lessons, [lesson]: progress } };
    return this.#save({ command: 'save_progress', lesson, progress });
  }

  saveVote(run: string, vote: Vote): Promise<unknown> {
    this.#saved = { ...this.#saved, votes: { ...this.#saved.votes, [run]: vote } };
    return this.#save({ command: 'save_vote', run, vote });
  }

  #save(command: Command): Promise<unknown> {
    return this.#inTurn(() => this.#call(command));
  }
}

export const [getAudience, setAudience] = createContext<AudienceRecord>();
