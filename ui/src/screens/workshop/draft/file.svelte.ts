import type { Call } from '../../../api/call';
import { toProblem } from '../../../api/problem';
import type { OnConflict, OwnScenario, Problem, ScenarioFile } from '../../../api/types';
import { recall, remember } from '../../../kit/state/preferences';
import { byName, parseJson } from '../../../kit/text/json';

const FILE_NAMES = { toml: 'scenario.toml', python: 'tools.py' };

/** One of a scenario's two files: the text in the editor, and how it stands with that on disk. */
export class DraftFile {
  /** What is on disk, if it has changed there as well as here. Nothing is saved until the user chooses. */
  conflict = $state<string | null>(null);
  /** Why the last save failed. */
  problem = $state.raw<Problem | null>(null);
  /** Whether the text last came from another editor. */
  isFromOutside = $state(false);
  /** The name of the file that keeps the losing text of the last conflict. */
  backup = $state<string | null>(null);
  readonly name: string;

  #text = $state('');
  /** What the file held when it was last read or saved. */
  #base = $state('');
  readonly #call: Call;
  readonly #target: { scenario: string; file: ScenarioFile };
  readonly #rescueKey: string;

  constructor(call: Call, { id, folder }: OwnScenario, file: ScenarioFile, onDisk: string) {
    this.name = FILE_NAMES[file];
    this.#call = call;
    this.#target = { scenario: id, file };
    this.#rescueKey = `passlight-unsaved ${folder} ${file}`;
    const rescued = byName(parseJson(recall(this.#rescueKey) ?? ''));
    this.#text = String(rescued.text ?? onDisk);
    this.#base = String(rescued.base ?? onDisk);
  }

  get text(): string {
    return this.#text;
  }

  get isSaved(): boolean {
    return this.#text === this.#base && this.conflict === null;
  }

  write(text: string): void {
    this.isFromOutside = false;
    this.#hold(text, this.#base);
  }

  async save(): Promise<void> {
    if (this.isSaved) this.problem = null;
    if (this.isSaved || this.conflict !== null) return;
    await this.#send('refuse').catch((thrown) => (this.problem = toProblem(thrown)));
  }

  /** Rejects with a Problem. */
  resolve(choice: Exclude<OnConflict, 'refuse'>): Promise<void> {
    return this.#send(choice);
  }

  /** Takes what another editor has saved, unless that would lose something. Gives whether it did. */
  notice(onDisk: string): boolean {
    const isKnown = onDisk === this.#base || onDisk === this.#text;
    // A file that has been deleted reads as empty, and then the editor has the only copy.
    const takes = !isKnown && this.#text === this.#base && onDisk !== '';
    this.conflict = isKnown || takes ? null : onDisk;
    if (this.conflict === null) this.#hold(takes ? onDisk : this.#text, onDisk);
    this.isFromOutside ||= takes;
    return takes;
  }

  async #send(on_conflict: OnConflict): Promise<void> {
    const text = this.#text;
    const request = { ...this.#target, text, base: this.#base, on_conflict };
    const { on_disk, backup } = await this.#call({ command: 'save_scenario_file', request });
    this.problem = null;
    this.backup = backup ?? this.backup;
    this.conflict = on_conflict === 'refuse' && on_disk !== text ? on_disk : null;
    if (this.conflict === null) this.#hold(on_disk === text ? this.#text : on_disk, on_disk);
  }

  /** Until a text is on disk, the browser keeps it, so that it outlives a closed window. */
  #hold(text: string, base: string): void {
    if (text === this.#text && base === this.#base) return;
    this.#text = text;
    this.#base = base;
    remember(this.#rescueKey, text === base ? null : JSON.stringify({ text, base }));
  }
}
