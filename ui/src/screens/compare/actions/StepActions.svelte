<!-- What can be done from the moment in the inspector. -->
<script lang="ts">
  import type { WhatIf } from '../../../api/types';
  import Icon from '../../../kit/parts/Icon.svelte';
  import Menu from '../../../kit/parts/Menu.svelte';
  import MenuItem from '../../../kit/parts/MenuItem.svelte';
  import { getOverview, getProblems } from '../../../kit/state/context';
  import { needsWarning, WHAT_IFS } from '../../../run/debugging/fork/what-if';
  import { notePathOf } from '../../../run/notes/path';
  import { YOU } from '../../../run/settings/address';
  import { getRunner, getViewer } from '../../../run/state/context';
  import type { Lane } from '../../../run/state/lane.svelte';
  import { canForkAt } from '../../../run/story/forks';
  import { isImported } from '../../../run/story/imported';
  import type { Moment } from '../../../run/story/moments';
  import DiffMenu from './DiffMenu.svelte';

  let { lane, moment }: { lane: Lane; moment: Moment } = $props();

  const runner = getRunner();
  const viewer = getViewer();
  const { attempt } = getProblems();
  const overview = $derived(getOverview());

  const { run } = $derived(lane);
  const imported = $derived(isImported(run.setup));
  const notePath = $derived(notePathOf(moment));
  // An example cannot be changed.
  const lacksNote = $derived(notePath !== null && !lane.notes.has(notePath) && !viewer.isExample);

  function tryOut(what: WhatIf, step: string) {
    if (needsWarning(run, overview)) runner.forking = { run, moment, whatIf: what };
    else void attempt(() => runner.fork({ run, change: { kind: 'what-if', step, what } }));
  }
</script>

{#if !lane.running}
  <div class="line" role="group" aria-label="From this step">
    {#if canForkAt(moment, run)}
      <button
        class="button slim quiet"
        aria-haspopup="dialog"
        title="{imported
          ? 'Let a model of your choice go on from this call'
          : 'Change one thing here, and run on'} (F)"
        onclick={() => (runner.forking = { run, moment })}
      >
        <Icon name="fork" />{imported ? 'Continue from here' : 'Fork here'}
      </button>
    {:else}
      <span class="small muted">
        {imported ? 'Continue from any model call.' : 'Choose a step to fork from.'}
      </span>
    {/if}
    {#if moment.kind === 'tool' && !imported}
      {const { path } = $derived(moment.step)}
      <Menu icon="question" label="What if" look="quiet" upward edge="middle">
        {#each Object.entries(WHAT_IFS) as [what, words] (what)}
          <MenuItem {...words} onclick={() => tryOut(what as WhatIf, path)} />
        {/each}
      </Menu>
    {:else if moment.kind === 'model' && !imported}
      <button
        class="button slim quiet"
        title="Fork, and be the model from this call on"
        onclick={() => (runner.forking = { run, moment, model: YOU })}
      >
        <Icon name="person" />Take its seat
      </button>
    {/if}
    <div class="last">
      {#if lacksNote}
        <button
          class="button slim quiet"
          aria-haspopup="dialog"
          aria-label="Add a note"
          title="Add a note"
          onclick={() => (viewer.noting = { run, moment })}
        >
          <Icon name="note" />
        </button>
      {/if}<DiffMenu {run} />
    </div>
  </div>
{/if}

<style>
  .line {
    column-gap: 0.1rem;
  }

  span {
    padding-left: 0.4rem;
  }

  .last {
    display: flex;
    margin-left: auto;
  }
</style>
