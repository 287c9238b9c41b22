import { createContext } from 'svelte';
import { SvelteMap } from 'svelte/reactivity';
import { refuse } from '../../../api/problem';
import type { McpServer, OwnScenario, ScenarioInfo, ScenarioShelf } from '../../../api/types';
import { getLessons } from '../../../features/lessons/lessons.svelte';
import { getCall, getCatalog, getRouter } from '../../../kit/state/context';
import { count } from '../../../kit/text/format';
import {
  getLineup,
  getNavigator,
  getQuestion,
  getRunner,
  getViewer,
} from '../../../run/state/context';
import type { Draft } from '../draft/draft.svelte';

/** The user's own scenarios, and the one that is being edited. Its methods reject with a Problem. */
export class Workshop {
  shelf = $state.raw<ScenarioShelf | null>(null);
  servers = $state.raw<McpServer[]>([]);
  /** Without one, the screen lists them all. */
  draft = $state.raw<Draft | null>(null);
  /** Whether the dialog for a new scenario is open. */
  isCreating = $state(false);
  /** All that have been opened. One that could not be saved still has its text here. */
  readonly drafts = new SvelteMap<string, Draft>();

  readonly #call = getCall();
  readonly #catalog = getCatalog();
  readonly #router = getRouter();
  readonly #viewer = getViewer();
  readonly #navigator = getNavigator();
  readonly #question = getQuestion();
  readonly #lineup = getLineup();
  readonly #runner = getRunner();
  readonly #lessons = getLessons();

  /** The engine leaves out a folder that is gone. A draft of it may be the only copy left. */
  get listed(): OwnScenario[] {
    const own = this.shelf?.own ?? [];
    const orphans = [...this.drafts.values()].filter(
      (draft) => !own.some(({ id }) => id === draft.id) && (draft.isStuck || draft.problem),
    );
    return [...own, ...orphans.map(({ id, folder }) => ({ id, folder, title: null, faults: [] }))];
  }

  get isSaved(): boolean {
    return [...this.drafts.values()].every(({ isSaved }) => isSaved);
  }

  async reload(): Promise<void> {
    this.shelf = await this.#call({ command: 'scenarios' });
    this.servers = await this.#call({ command: 'mcp_servers' });
  }

  /** Saves what is left, and lets the other screens know what has changed. */
  async publish(): Promise<void> {
    await Promise.all([...this.drafts.values()].map((draft) => draft.sync()));
    await Promise.all([this.#catalog.refresh(), this.reload()]);
  }

  showShelf(): void {
    this.draft = null;
    this.#router.show('workshop');
  }

  async open(id: string): Promise<void> {
    await this.reload();
    const scenario = this.listed.find((own) => own.id === id);
    if (!scenario) refuse('That scenario is no longer listed.', 'Add its folder in the Workshop.');
    // The editor's code is not needed at launch.
    const { Draft } = await import('../draft/draft.svelte');
    const kept = this.drafts.get(id);
    const draft =
      kept?.folder === scenario.folder
        ? kept
        : new Draft(
            this.#call,
            scenario,
            await this.#call({ command: 'scenario_texts', scenario: id }),
          );
    this.drafts.set(id, draft);
    await draft.sync();
    await draft.checker.changed();
    this.draft = draft;
    this.#router.show('workshop');
  }

  async create(name: string, parent: string | null, copy_of: string | null): Promise<void> {
    await this.open(await this.#call({ command: 'new_scenario', name, parent, copy_of }));
  }

  async addFolder(folder: string): Promise<void> {
    await this.#call({ command: 'add_scenario_folder', folder });
    await this.publish();
  }

  async forget(id: string): Promise<void> {
    await this.#call({ command: 'forget_scenario', scenario: id });
    this.drafts.delete(id);
    await this.publish();
  }

  /** The draft as the engine would run it now. */
  async ready(draft: Draft): Promise<ScenarioInfo> {
    await draft.sync();
    if (draft.isStuck)
      refuse('The scenario is not saved.', 'See the note about its file, and then try again.');
    await draft.checker.thoroughly();
    if (draft.checker.problem) throw draft.checker.problem;
    const { length } = draft.checker.faults;
    if (length > 0)
      refuse(`The scenario has ${count(length, 'fault')}.`, 'Fix what is listed at the bottom.');
    await this.#catalog.refresh();
    return (
      this.#catalog.overview?.scenarios.find(({ id }) => id === draft.id) ??
      refuse('The scenario cannot be loaded.', 'Check that its folder is still there.')
    );
  }

  /** Runs the case at that place in the lanes that the scenario suggests. */
  async run(scenario: ScenarioInfo, place: number): Promise<void> {
    if (this.#viewer.cancellable)
      refuse('Another comparison is still running.', 'Wait for it, or cancel it in Compare.');
    if (this.#lessons.current) this.#lessons.close();
    await this.#navigator.chooseScenario(scenario.id);
    this.#question.chooseCase(scenario.cases[place]?.id ?? '');
    this.#lineup.suggest();
    this.#router.show('compare');
    await this.#runner.run();
  }
}

export const [getWorkshop, setWorkshop] = createContext<Workshop>();
