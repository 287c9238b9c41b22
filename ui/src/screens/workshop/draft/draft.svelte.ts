import type { Call } from '../../../api/call';
import { oneAtATime } from '../../../api/one-at-a-time';
import { toProblem } from '../../../api/problem';
import { takingTurns } from '../../../api/taking-turns';
import type { OwnScenario, Problem, ScenarioTexts } from '../../../api/types';
import { Checker } from './checker.svelte';
import { DraftFile } from './file.svelte';
import { Forms } from './forms.svelte';
import { Spot } from './spot';

export type Section = 'prompts' | 'tools' | 'stages' | 'cases' | 'toml';
export type ToolSource = 'python' | 'built-in' | 'mcp';

/** A scenario that is being edited. Its two texts are the truth, and all else is read from them. */
export class Draft {
  readonly id: string;
  readonly folder: string;
  readonly toml: DraftFile;
  readonly python: DraftFile;
  readonly files: DraftFile[];
  readonly checker: Checker;
  readonly forms: Forms;
  /** The top of scenario.toml. */
  readonly root: Spot;

  section = $state<Section>('prompts');
  toolSource = $state<ToolSource>('python');
  /** The line that an editor should go to. It clears this once it is there. */
  sought = $state.raw<{ file: DraftFile; line: number } | null>(null);
  /** Why the folder cannot be read. */
  problem = $state.raw<Problem | null>(null);

  readonly #call: Call;
  /** A read that overlapped a save would bring back the older text. */
  readonly #inTurn = takingTurns();

  constructor(call: Call, scenario: OwnScenario, onDisk: ScenarioTexts) {
    this.#call = call;
    this.id = scenario.id;
    this.folder = scenario.folder;
    this.toml = new DraftFile(call, scenario, 'toml', onDisk.toml);
    this.python = new DraftFile(call, scenario, 'python', onDisk.python);
    this.files = [this.toml, this.python];
    this.forms = new Forms({
      call,
      read: () => this.toml.text,
      write: (text) => this.write(this.toml, text),
    });
    this.root = new Spot(this.forms);
    this.checker = new Checker({
      call,
      scenario: this.id,
      texts: () => this.texts,
      checked: ({ document }) => this.forms.show(document),
    });
  }

  get texts(): ScenarioTexts {
    return { toml: this.toml.text, python: this.python.text };
  }

  get isSaved(): boolean {
    return this.forms.isSettled && this.files.every(({ isSaved }) => isSaved);
  }

  /** Whether something keeps it from being saved. */
  get isStuck(): boolean {
    const isHeldUp = ({ conflict, problem }: DraftFile) => conflict !== null || problem !== null;
    return this.forms.problem !== null || this.files.some(isHeldUp);
  }

  write(file: DraftFile, text: string): void {
    file.write(text);
    void this.checker.changed();
    void this.sync();
  }

  goTo(file: DraftFile, line: number): void {
    this.section = file === this.toml ? 'toml' : 'tools';
    if (file === this.python) this.toolSource = 'python';
    this.sought = { file, line };
  }

  /** Rejects with a Problem. */
  async resolve(file: DraftFile, choice: 'keep-mine' | 'keep-theirs'): Promise<void> {
    await this.#inTurn(() => file.resolve(choice));
    await this.checker.changed();
  }

  /** Saves, and then looks for changes from outside. */
  readonly sync = oneAtATime(() => this.#inTurn(() => this.#saveAndRead()));

  async #saveAndRead(): Promise<void> {
    await this.forms.settle();
    for (const file of this.files) await file.save();
    try {
      const onDisk = await this.#call({ command: 'scenario_texts', scenario: this.id });
      this.problem = null;
      // An edit that is on its way from a form is unsaved too. Its save will meet the conflict.
      const tookToml = this.forms.isSettled && this.toml.notice(onDisk.toml);
      if (this.python.notice(onDisk.python) || tookToml) void this.checker.changed();
    } catch (thrown) {
      this.problem = toProblem(thrown);
    }
  }
}
