<!-- Above a session's steps, in place of the prompt bar: the way back, and what this turn asked. -->
<script lang="ts">
  import Icon from '../../../kit/parts/Icon.svelte';
  import { getProblems } from '../../../kit/state/context';
  import { getViewer } from '../../../run/state/context';
  import { BACK_ID, type Session } from './session.svelte';

  let { session }: { session: Session } = $props();

  const viewer = getViewer();
  const { attempt } = getProblems();
  const prompt = $derived(viewer.asked[viewer.turn]?.prompt);
</script>

<section class="across" aria-label="Question">
  <button id={BACK_ID} class="button primary" onclick={() => session.showResults()}>
    <Icon name="previous" />Back to the results
  </button>
  <p class="tinted one-line grow" data-author="you" title={prompt}>{prompt}</p>
  {#if viewer.cancellable}
    <button class="button" onclick={() => attempt(() => viewer.cancel())}>
      <Icon name="stop" />Cancel
    </button>
  {/if}
</section>

<style>
  section {
    gap: 0.5rem;
  }

  .primary {
    padding-left: 0.5rem;
  }

  p {
    background-color: var(--surface);
    padding: 0.5rem 0.9rem;
  }
</style>
