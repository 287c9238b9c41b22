<!-- What the trials would take, kept up to date as they are set up. -->
<script lang="ts">
  import { toProblem } from '../../../api/problem';
  import type { Estimate, TrialRequest } from '../../../api/types';
  import ProblemNote from '../../../kit/parts/ProblemNote.svelte';
  import { getCall } from '../../../kit/state/context';
  import { Task } from '../../../kit/state/task.svelte';
  import { bytes } from '../../../kit/text/format';
  import Notes from '../Notes.svelte';
  import { figuresOf } from './estimate';

  const TYPING_MS = 150;

  interface Props {
    /** It may throw a Problem. */
    read: () => TrialRequest;
    /** The bytes of models that have to be fetched first. */
    download: number;
  }

  let { read, download }: Props = $props();

  const call = getCall();
  const estimate = new Task<Estimate>();

  function nextTry(): () => Promise<Estimate> {
    try {
      const request = $state.snapshot(read() as unknown) as TrialRequest;
      return () => call({ command: 'estimate_trials', request });
    } catch (thrown) {
      return () => Promise.reject(toProblem(thrown));
    }
  }

  $effect(() => {
    const work = nextTry();
    const timer = setTimeout(() => estimate.run(work), TYPING_MS);
    return () => clearTimeout(timer);
  });
</script>

<section class="stack well" aria-label="Estimate" aria-live="polite">
  {#if estimate.problem}
    <ProblemNote problem={estimate.problem} />
  {:else if estimate.value}
    <dl>
      {#each figuresOf(estimate.value) as { name, value, detail } (name)}
        <div>
          <dt class="small muted">{name}</dt>
          <dd><strong>{value}</strong></dd>
          {#if detail}<dd class="small muted">{detail}</dd>{/if}
        </div>
      {/each}
    </dl>
    {#if estimate.value.is_from_other_models || download > 0}
      <p class="small muted">
        {#if estimate.value.is_from_other_models}This goes by runs of another model.{/if}
        {#if download > 0}First, {bytes(download)} are downloaded.{/if}
      </p>
    {/if}
    <Notes notes={estimate.value.notes} />
  {:else}
    <p class="muted">Estimating…</p>
  {/if}
</section>

<style>
  section {
    min-height: 5.2rem;
    padding: 0.7rem 0.9rem;
  }

  dl {
    display: flex;
    flex-wrap: wrap;
    gap: 0.5rem 1.25rem;
    justify-content: space-between;
  }

  strong {
    font-weight: 640;
  }
</style>
