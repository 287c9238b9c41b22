<!-- What is wrong with the scenario, at the foot of every section. -->
<script lang="ts">
  import Icon from '../../../kit/parts/Icon.svelte';
  import ProblemNote from '../../../kit/parts/ProblemNote.svelte';
  import ProblemText from '../../../kit/parts/ProblemText.svelte';
  import { count, list } from '../../../kit/text/format';
  import type { Draft } from '../draft/draft.svelte';
  import { placeOf } from './faults';

  let { draft }: { draft: Draft } = $props();

  const { faults, latest, problem } = $derived(draft.checker);
  const fromOutside = $derived(
    draft.files.filter(({ isFromOutside, conflict }) => isFromOutside && conflict === null),
  );
  const contents = $derived(
    latest?.info &&
      list([
        count(latest.info.bots.length, 'lane'),
        count(latest.info.tools.length, 'tool'),
        count(latest.info.cases.length, 'case'),
      ]),
  );
</script>

<section class={['small', { faulty: faults.length > 0 }]} aria-label="Faults">
  <div class="line" role="status">
    {#if faults.length > 0}
      <strong class="heavy"><Icon name="warning" /> {count(faults.length, 'fault')}</strong>
    {:else if latest}
      <strong class="heavy"><Icon name="check" /> No faults</strong>
      <span class="muted">{contents}</span>
    {/if}
    {#if fromOutside.length > 0}
      <span class="muted at-end">
        Took in changes to {list(fromOutside.map(({ name }) => name))} from another editor.
      </span>
    {/if}
  </div>
  {#each latest?.warnings ?? [] as warning (warning)}
    <p class="smallish" role="note"><Icon name="warning" /> {warning}</p>
  {/each}
  {#if problem}<ProblemNote {problem} />{/if}
  {#if faults.length > 0}
    <ul class="rows" data-scrolls>
      {#each faults as fault, index (index)}
        {const file = $derived(draft.files.find(({ name }) => name === fault.file))}
        <li>
          {#if file}
            <button class="link" onclick={() => draft.goTo(file, fault.line ?? 1)}>
              {placeOf(fault)}
            </button>
          {:else}
            <span class="muted">{placeOf(fault)}</span>
          {/if}
          <p class="smallish">
            <ProblemText problem={{ cause: fault.cause, remedy: fault.suggestion }} />
          </p>
        </li>
      {/each}
    </ul>
  {/if}
</section>

<style>
  section {
    border: 1.5px solid transparent;
    border-radius: var(--radius);
    padding: 0.1rem 0.6rem;
  }

  .faulty {
    background: var(--surface);
    border-color: var(--text);
    padding-block: 0.35rem;
  }

  ul {
    max-height: 7rem;
    overflow-y: auto;
  }

  li {
    align-items: baseline;
    display: grid;
    gap: 0.75rem;
    grid-template-columns: 10.5rem 1fr;
    padding-top: 0.2rem;
  }

  button {
    outline-offset: -2px;
    text-align: left;
  }
</style>
