<script lang="ts">
  import { onMount } from 'svelte';
  import type { ScenarioInfo } from '../../../api/types';
  import { getTrials } from '../../../features/trials/state/trials.svelte';
  import TaskStatus from '../../../kit/parts/TaskStatus.svelte';
  import { getCall, getHost, getOverview, getProblems, getToast } from '../../../kit/state/context';
  import { Task } from '../../../kit/state/task.svelte';
  import CasesSection from '../cases/CasesSection.svelte';
  import CodeEditor from '../code/CodeEditor.svelte';
  import type { Draft } from '../draft/draft.svelte';
  import NeedsDocument from '../forms/NeedsDocument.svelte';
  import PromptsSection from '../prompts/PromptsSection.svelte';
  import StagesSection from '../stages/StagesSection.svelte';
  import { getWorkshop } from '../state/workshop.svelte';
  import { toolsOf } from '../tools/offered';
  import ToolsSection from '../tools/ToolsSection.svelte';
  import EditorHead from './EditorHead.svelte';
  import FaultList from './FaultList.svelte';
  import FileNotices from './FileNotices.svelte';
  import SectionTabs from './SectionTabs.svelte';
  import UndoBar from './UndoBar.svelte';

  const POLL_MS = 1000;

  let { draft }: { draft: Draft } = $props();

  const call = getCall();
  const host = getHost();
  const toast = getToast();
  const trials = getTrials();
  const workshop = getWorkshop();
  const { attempt } = getProblems();
  const overview = $derived(getOverview());
  const { section, isStuck } = $derived(draft);
  const readying = new Task<ScenarioInfo>();

  /** Saves and checks, and then goes on with a scenario that is sound. */
  async function whenReady(action: (scenario: ScenarioInfo) => unknown) {
    if (readying.busy || !(await readying.run(() => workshop.ready(draft)))) return;
    const scenario = readying.value;
    if (scenario) await attempt(async () => action(scenario));
  }

  const run = (place: number) => whenReady((scenario) => workshop.run(scenario, place));

  /** The folder's other files may have changed too. */
  function catchUp() {
    void draft.sync();
    void draft.checker.changed();
  }

  onMount(() => {
    catchUp();
    const timer = setInterval(() => document.hidden || draft.sync(), POLL_MS);
    return () => {
      clearInterval(timer);
      readying.reset();
    };
  });

  // A refusal is about the texts as they were.
  $effect(() => {
    void [draft.texts, isStuck];
    return () => (readying.problem = null);
  });

  async function takeHome({ id }: ScenarioInfo) {
    const { name, text } = await call({ command: 'agent_script', scenario: id });
    if (await host.saveFile(name, text))
      toast.say(`Exported ${name}. Its first lines say how to run it.`);
  }
</script>

<svelte:window onfocus={catchUp} />

<main class="stack">
  <EditorHead
    {draft}
    onleave={() => workshop.showShelf()}
    onrun={() => run(0)}
    ontrials={() => whenReady((scenario) => trials.setUpFor(scenario))}
    onexport={() => whenReady(takeHome)}
  />
  <TaskStatus task={readying} doing="Saving and checking" />
  <FileNotices {draft} />
  <SectionTabs bind:section={draft.section}>
    <!-- The two editors stay when they are out of sight, and so keep their carets and their undo. -->
    <div class="part" hidden={section !== 'tools'}><ToolsSection {draft} /></div>
    <div class="part" hidden={section !== 'toml'}><CodeEditor {draft} file={draft.toml} /></div>
    {#if section !== 'tools' && section !== 'toml'}
      {#key section}
        <div class="forms" data-scrolls>
          <div class="stack">
            <NeedsDocument {draft}>
              {#if section === 'prompts'}
                <PromptsSection {draft} bots={overview.bots} />
              {:else if section === 'stages'}
                <StagesSection {draft} tools={toolsOf(draft, workshop)} />
              {:else}
                <CasesSection {draft} onrun={run} />
              {/if}
            </NeedsDocument>
          </div>
        </div>
      {/key}
    {/if}
  </SectionTabs>
  <UndoBar forms={draft.forms} />
  <FaultList {draft} />
</main>

<style>
  main {
    flex: 1 1 0;
    min-height: 34rem;
    padding: 0.6rem 1rem;
  }

  .part:not([hidden]) {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    padding-top: var(--gap);
  }

  .forms {
    border-bottom: 1px solid var(--line);
    flex: 1;
    overflow-y: auto;
    padding: 1rem 0.25rem;
    position: relative;
    scroll-padding-block: 1rem;
  }

  .forms > div {
    gap: 1.5rem;
    margin: 0 auto;
    max-width: 58rem;
  }

  @media (width < 900px) {
    main {
      flex-basis: auto;
    }
  }
</style>
