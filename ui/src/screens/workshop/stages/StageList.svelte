<!-- A workflow's stages, or those inside a route or a repeat. -->
<script lang="ts">
  import { tick } from 'svelte';
  import type { ToolSpec } from '../../../api/types';
  import IconButton from '../../../kit/parts/IconButton.svelte';
  import Menu from '../../../kit/parts/Menu.svelte';
  import MenuItem from '../../../kit/parts/MenuItem.svelte';
  import type { Spot } from '../draft/spot';
  import Card from '../forms/Card.svelte';
  import { focusLast } from '../forms/focus';
  import { everyStage, gistOf, kindOf, KINDS, newStage } from './kinds';
  import StageForm from './StageForm.svelte';

  interface Props {
    label: string;
    stages: Spot;
    /** The stages that have run before the first of these. */
    earlier: Spot[];
    workflow: Spot;
    tools: ToolSpec[];
    /** Whether only one of them runs. */
    areRoutes?: boolean;
  }

  let { label, stages, earlier, workflow, tools, areRoutes = false }: Props = $props();
  let open = $state<number | null>(null);
  let isAdding = $state(false);
  let whole: HTMLElement;

  const { items } = $derived(stages);

  // The menu opens at the foot of the list, which may be at the foot of the window.
  $effect(() => {
    if (isAdding)
      whole.querySelector(':scope > .menu > .panel')?.scrollIntoView({ block: 'nearest' });
  });

  function add(kind: string) {
    const taken = everyStage(workflow.items).map((stage) => stage.at('name').text);
    open = items.length;
    stages.append(newStage(kind, taken));
    void focusLast(whole, ':scope > ul > li');
  }

  async function move(from: number, to: number) {
    stages.swap(from, to);
    if (open === from || open === to) open = from + to - open;
    // The focus goes with the stage, so that the same key moves it further.
    await tick();
    const head = whole.querySelector(`:scope > ul > li:nth-child(${to + 1}) > div`);
    const same = head?.querySelector<HTMLElement>(
      `[title^="Move ${to < from ? 'up' : 'down'}"]:enabled`,
    );
    (same ?? head?.querySelector('button'))?.focus();
  }

  function remove(stage: Spot) {
    open = null;
    // An empty list would be a workflow with nothing to do.
    void (items.length > 1 ? stage : stages).remove(`the stage “${stage.at('name').text}”`);
  }
</script>

<div class="stack" bind:this={whole}>
  {#if items.length > 0}
    <ul class="panel rows" aria-label={label}>
      {#each items as stage, place (place)}
        {const name = $derived(stage.at('name').text)}
        {const kind = $derived(kindOf(stage))}
        <Card
          label={name}
          isOpen={open === place}
          ontoggle={() => (open = open === place ? null : place)}
        >
          {#snippet gist()}
            <span class="kind small" data-author={kind?.author}>{kind?.title ?? '?'}</span>
            <strong class="one-line bold">{name}</strong>
            <span class="small muted one-line grow">{gistOf(stage)}</span>
            {#if stage.at('when').text}<span class="tag">Only if…</span>{/if}
          {/snippet}
          {#snippet actions()}
            {#if !areRoutes}
              <IconButton
                icon="up"
                label="Move up"
                disabled={place === 0}
                onclick={() => move(place, place - 1)}
              />
              <IconButton
                icon="down"
                label="Move down"
                disabled={place === items.length - 1}
                onclick={() => move(place, place + 1)}
              />
            {/if}
            <IconButton icon="bin" label="Remove the stage {name}" onclick={() => remove(stage)} />
          {/snippet}
          <StageForm
            {stage}
            earlier={areRoutes ? earlier : [...earlier, ...items.slice(0, place)]}
            {workflow}
            {tools}
          />
        </Card>
      {/each}
    </ul>
  {/if}
  <Menu icon="plus" label={areRoutes ? 'Add a route' : 'Add a stage'} bind:open={isAdding}>
    {#each KINDS as { id, title, detail } (id)}
      <MenuItem {title} {detail} onclick={() => add(id)} />
    {/each}
  </Menu>
</div>

<style>
  .kind {
    background: var(--tint, var(--well));
    border-radius: 0.35rem;
    color: var(--author);
    flex: none;
    font-weight: 650;
    padding: 0.1rem 0;
    text-align: center;
    width: 4.4rem;
  }
</style>
