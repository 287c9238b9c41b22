<!-- What a speaker can do with the comparison on screen. -->
<script lang="ts">
  import type { Comparison } from '../../api/types';
  import Menu from '../../kit/parts/Menu.svelte';
  import MenuItem from '../../kit/parts/MenuItem.svelte';
  import { getProblems, getToast } from '../../kit/state/context';
  import { getViewer } from '../../run/state/context';
  import { getTalk } from './talk.svelte';

  let { comparison }: { comparison: Omit<Comparison, 'runs'> } = $props();

  const talk = getTalk();
  const toast = getToast();
  const viewer = getViewer();
  const { attempt, inBackground } = getProblems();
  let open = $state(false);

  const { id, title, origin } = $derived(comparison);
  const isPinned = $derived(talk.rehearsals.includes(id));

  $effect(() => {
    if (open) inBackground(talk.load());
  });

  async function togglePin() {
    await talk.pin(id, !isPinned);
    toast.say(isPinned ? 'It is pinned as a rehearsal.' : 'It is no longer pinned.');
  }
</script>

<div>
  <Menu icon="present" label="For the talk" look="quiet" edge="right" bind:open>
    <MenuItem
      title="Add to the running order"
      onclick={() =>
        attempt(() => talk.add({ title, subject: { kind: 'comparison', comparison: id } }))}
    />
    {#if origin === 'user' && !viewer.isOfTrace && talk.isLoaded}
      <MenuItem
        title={isPinned ? 'Unpin this rehearsal' : 'Pin as a rehearsal'}
        detail="It stands in if a live run stalls while you present."
        onclick={() => attempt(togglePin)}
      />
    {/if}
  </Menu>
</div>

<style>
  /* It takes no more height than the line of text beside it. */
  div {
    margin: -0.2rem 0 -0.2rem -0.5rem;
  }
</style>
