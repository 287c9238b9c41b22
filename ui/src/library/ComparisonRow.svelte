<script lang="ts">
  import type { Command, Comparison, Overview } from '../api/types';
  import { modelName } from '../models/address';
  import IconButton from '../parts/IconButton.svelte';
  import StandingBadge from '../parts/StandingBadge.svelte';
  import { describeModels, modelNames } from '../story/differences';
  import { laneTitles } from '../story/titles';
  import { standingOf } from '../story/verdict';
  import { dateAndTime, titleOf } from '../text/format';
  import DeleteDialog from './DeleteDialog.svelte';
  import RenameDialog from './RenameDialog.svelte';

  interface Props {
    comparison: Comparison;
    overview: Overview;
    onopen: () => void;
    /** Absent for an example, which cannot be changed. */
    change?: (command: Command) => Promise<void>;
  }

  let { comparison, overview, onopen, change }: Props = $props();
  let dialog = $state<'rename' | 'delete' | null>(null);
  const onclose = () => (dialog = null);
  const setup = $derived(comparison.runs[0]?.setup);
  const names = $derived(modelNames(comparison.runs, overview));
  const titles = $derived(
    laneTitles(
      comparison.runs.map(({ setup }) => setup),
      overview.bots,
    ),
  );
</script>

<li>
  <div class="about">
    <button class="title one-line" onclick={onopen}>{comparison.title}</button>
    {#if setup}
      {#if setup.prompt !== comparison.title}<p class="one-line">{setup.prompt}</p>{/if}
      <p class="small muted one-line">
        {titleOf(setup.scenario, overview.scenarios)} · {describeModels(names)} · {dateAndTime(
          comparison.created_at,
        )}
      </p>
    {/if}
  </div>

  <dl>
    {#each comparison.runs as run, index (run.id)}
      <div>
        <dt class="small muted">{titles[index]}</dt>
        <dd><StandingBadge standing={standingOf(run)} /></dd>
        {#if names.length > 1 && run.setup.model}
          {const name = $derived(modelName(run.setup.model, overview))}
          <dd class="model small muted one-line" title={name}>{name}</dd>
        {/if}
      </div>
    {/each}
  </dl>

  <div class="actions">
    {#if change}
      <IconButton icon="rename" label="Rename" onclick={() => (dialog = 'rename')} />
      <IconButton icon="bin" label="Delete" onclick={() => (dialog = 'delete')} />
      {#if dialog === 'rename'}
        <RenameDialog {comparison} {change} {onclose} />
      {:else if dialog === 'delete'}
        <DeleteDialog {comparison} {titles} {change} {onclose} />
      {/if}
    {:else}
      <span class="tag">Recorded</span>
    {/if}
  </div>
</li>

<style>
  li {
    align-items: center;
    display: flex;
    flex-wrap: wrap;
    gap: 0.5rem 1.25rem;
    padding: 0.85rem 0.75rem 0.85rem 1.1rem;
    position: relative;
  }

  li:not(:first-child) {
    border-top: 1px solid var(--line);
  }

  .about {
    flex: 1 1 18rem;
    min-width: 0;
  }

  .title {
    display: block;
    font-size: 1.08rem;
    font-weight: 640;
    max-width: 100%;
  }

  /* The title's button covers the row, so a click anywhere opens it. */
  .title::after {
    content: '';
    inset: 0;
    position: absolute;
  }

  .title:hover {
    text-decoration: underline;
    text-underline-offset: 0.2em;
  }

  dl {
    display: grid;
    grid-template-columns: repeat(3, 8.4rem);
    row-gap: 0.4rem;
  }

  dt {
    margin-bottom: 0.15rem;
  }

  .model {
    margin: 0.15rem 0.5rem 0 0;
  }

  .actions {
    display: flex;
    position: relative;
    width: 4.8rem;
  }
</style>
