<script lang="ts">
  import type { Snippet } from 'svelte';
  import Icon from '../../../kit/parts/Icon.svelte';
  import Select from '../../../kit/parts/Select.svelte';
  import { isSendKey } from '../../../kit/parts/shortcuts';
  import { getProblems } from '../../../kit/state/context';
  import { clipped } from '../../../kit/text/format';
  import { getQuestion, getRunner, getViewer } from '../../../run/state/context';
  import ScenarioPicker from './ScenarioPicker.svelte';

  const FREE_PROMPT = { id: '', title: 'Free prompt' };
  const LONGEST_OPENING = 24;

  let { besideScenario }: { besideScenario?: Snippet } = $props();

  const problems = getProblems();
  const question = getQuestion();
  const runner = getRunner();
  const viewer = getViewer();
  let promptBox: HTMLTextAreaElement;

  const unsent = $derived(
    question.unsent.map(({ prompt }, index) => ({
      id: `unsent ${index}`,
      title: `Not run: ${clipped(prompt, LONGEST_OPENING)}`,
    })),
  );

  function chooseCase(id: string) {
    const index = unsent.findIndex((option) => option.id === id);
    if (index >= 0) return question.takeUpUnsent(question.unsent[index]);
    question.chooseCase(id);
    if (id === FREE_PROMPT.id) promptBox.focus();
  }

  async function runOnEnter(event: KeyboardEvent) {
    if (event.key === 'Escape') promptBox.blur();
    if (!isSendKey(event)) return;
    event.preventDefault();
    await runner.run();
    // Hands the arrow keys over to the timeline.
    if (!problems.current) promptBox?.blur();
  }

  function runOrCancel(event: MouseEvent) {
    // The second click of a double click would cancel what the first had started.
    if (event.detail > 1) return;
    void (viewer.cancellable ? problems.attempt(() => viewer.cancel()) : runner.run());
  }
</script>

<section aria-label="Question">
  <ScenarioPicker {besideScenario} />
  <Select
    label="Case"
    options={[...(question.scenario?.cases ?? []), ...unsent, FREE_PROMPT]}
    value={question.case?.id ?? FREE_PROMPT.id}
    onchoose={chooseCase}
  />
  <div class="prompt growing">
    <div class="field" aria-hidden="true" data-text={question.prompt}></div>
    <textarea
      class="field"
      rows="1"
      aria-label="Prompt"
      placeholder="Ask in your own words"
      bind:this={promptBox}
      bind:value={question.prompt}
      onchange={() => question.facts.settle()}
      onkeydown={runOnEnter}></textarea>
  </div>
  <button
    class={['button', { primary: !viewer.cancellable }]}
    aria-describedby="download-size"
    onclick={runOrCancel}
  >
    {#if viewer.cancellable}
      <Icon name="stop" />Cancel
    {:else}
      <Icon name="play" />{viewer.isExample ? 'Run it live' : 'Run'}
    {/if}
  </button>
</section>

<style>
  section {
    align-items: start;
    display: flex;
    flex-wrap: wrap;
    gap: 0.5rem;
  }

  .prompt {
    flex: 1 1 22rem;
    font-size: 1.06rem;
    min-width: 0;
  }

  .prompt .field {
    line-height: 1.5rem;
    padding-block: calc(0.55rem - 1px);
  }

  .prompt div {
    max-height: 7.1rem;
  }

  button {
    height: 2.6rem;
    min-width: 8rem;
  }

  @media (width < 900px) {
    button {
      margin-left: auto;
    }

    .prompt {
      flex-basis: 100%;
      order: 1;
    }
  }
</style>
