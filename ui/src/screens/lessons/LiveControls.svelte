<!-- Runs the page again on the user's model, and leads back to the lesson's own run. -->
<script lang="ts">
  import { getLessons } from '../../features/lessons/lessons.svelte';
  import { getTrials } from '../../features/trials/state/trials.svelte';
  import Icon from '../../kit/parts/Icon.svelte';
  import { getOverview, getTeaching } from '../../kit/state/context';
  import { bytes } from '../../kit/text/format';
  import { addressOf, modelName } from '../../run/settings/address';
  import { toDownload, whereabouts } from '../../run/settings/whereabouts';
  import { getViewer } from '../../run/state/context';

  interface Props {
    /** Whether the page is on its way to the screen. */
    busy: boolean;
    act: (action: () => Promise<unknown>) => void;
  }

  let { busy, act }: Props = $props();

  const lessons = getLessons();
  const teaching = getTeaching();
  const trials = getTrials();
  const viewer = getViewer();
  const overview = $derived(getOverview());
  const model = $derived(addressOf(overview.settings));
  const download = $derived(toDownload([model], overview));
  const hasStrayed = $derived(lessons.hasStrayed && !busy);
  const isTrials = $derived(lessons.scene === 'trials');

  function runOrCancel(event: MouseEvent) {
    // The second click of a double click would cancel what the first had started.
    if (event.detail > 1 || busy) return;
    act(() => (viewer.cancellable ? viewer.cancel() : lessons.runLive()));
  }
</script>

{#if hasStrayed || lessons.showsEvidence}
  <button class="button slim" onclick={() => act(() => lessons.see(null))}>
    <Icon name="link" />
    {isTrials
      ? 'Back to the trials'
      : hasStrayed
        ? 'Back to the lesson’s run'
        : 'Back to this page’s step'}
  </button>
{/if}
{#if isTrials}
  {#if !teaching.isPresenting}
    <button class="button slim" onclick={() => trials.setUp()}>
      <Icon name="play" />Run your own trials
    </button>
  {/if}
{:else if lessons.scene && !(viewer.isOfTrace && !hasStrayed)}
  <div class="across">
    <button class="button slim" aria-describedby="lesson-model" onclick={runOrCancel}>
      {#if viewer.cancellable}
        <Icon name="stop" />Cancel the run
      {:else}
        <Icon name="play" />Run it live
      {/if}
    </button>
    <span id="lesson-model" class="small muted" title={whereabouts(model, overview)}>
      {#if !viewer.cancellable}
        on {modelName(model.spec, overview)}{download > 0 ? `, a ${bytes(download)} download` : ''}
      {/if}
    </span>
  </div>
{/if}

<style>
  div {
    gap: 0.5rem;
  }

  span {
    line-height: 1.2;
  }
</style>
