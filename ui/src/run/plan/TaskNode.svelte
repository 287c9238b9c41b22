<script lang="ts">
  import type { TaskProgress } from './progress';
  import StateMark from './StateMark.svelte';
  import { authorOfWorker, workerName } from './worker';

  interface Props {
    progress: TaskProgress;
    large: boolean;
    /** Whether the plan's priorities differ. If not, a small node leaves its own out. */
    ranked: boolean;
    onfollow: (position: number) => void;
  }

  let { progress, large, ranked, onfollow }: Props = $props();

  const { task, state, isNew, current, position } = $derived(progress);
  const summary = $derived(
    [
      `${task.id}: ${state}`,
      workerName(task.worker),
      `priority ${task.priority}`,
      task.needs.length > 0 && `needs ${task.needs.join(', ')}`,
      isNew && 'new in this revision',
    ]
      .filter(Boolean)
      .join('; '),
  );
</script>

<button
  class={{ large, agent: task.worker.kind === 'agent' }}
  data-state={state}
  data-author={authorOfWorker(task.worker)}
  aria-label={summary}
  aria-current={current ? 'step' : undefined}
  aria-disabled={position === null}
  title="{summary}. Yields: {task.output}"
  onclick={() => position !== null && onfollow(position)}
>
  <span class="row across">
    <StateMark {state} />
    <b class="one-line heavy">{task.id}</b>
    {#if isNew}<i>{large ? 'new' : '+'}</i>{/if}
    {#if ranked && !large}<span class="aside">p{task.priority}</span>{/if}
  </span>
  {#if large}
    <span class="detail one-line">{workerName(task.worker)}</span>
    <span class="row detail across">
      <b class="heavy">{state}</b><span class="aside">priority {task.priority}</span>
    </span>
  {/if}
</button>

<style>
  button {
    background: var(--tint);
    border: 1.5px solid color-mix(in srgb, var(--author) 45%, var(--surface));
    border-radius: 0.3rem;
    color: var(--author);
    display: grid;
    font-size: 0.84rem;
    height: 100%;
    line-height: 1.2;
    padding: 0 0.3rem;
    place-content: center stretch;
    grid-template-columns: minmax(0, 1fr);
    text-align: left;
    transition: background-color 0.15s;
    width: 100%;
  }

  /* Round ends tell a sub-agent from a tool without colour. */
  .agent {
    border-radius: 0.9rem;
  }

  .large {
    font-size: 1rem;
    padding: 0 0.55rem;
  }

  .row {
    gap: 0.25em;
  }

  i {
    font-style: normal;
    font-weight: 750;
    white-space: nowrap;
  }

  .large i {
    border: 1px solid;
    border-radius: 0.3rem;
    font-size: 0.7rem;
    padding: 0 0.25em;
  }

  .aside {
    font-size: 0.76rem;
    margin-left: auto;
    padding-left: 0.2em;
    white-space: nowrap;
  }

  .detail {
    font-size: 0.8rem;
  }

  :is([data-state='waiting'], [data-state='not run'], [data-state='rejected']) {
    background: var(--surface);
  }

  [data-state='rejected'] b.one-line {
    text-decoration: line-through;
  }

  [data-state='running'] {
    background: var(--author);
    border-color: var(--author);
    color: var(--surface);
  }

  :is([data-state='failed'], [data-state='stopped']) {
    background: var(--surface);
    border: 1.5px dashed var(--author);
  }

  [aria-current] {
    box-shadow:
      0 0 0 1px var(--surface),
      0 0 0 3px var(--text);
  }

  [aria-disabled='true'] {
    cursor: default;
  }
</style>
