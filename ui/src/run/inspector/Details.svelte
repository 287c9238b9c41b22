<!-- The figures of a moment. They are folded, so that its value stands alone. -->
<script lang="ts">
  import type { Run, ScenarioOfRun } from '../../api/types';
  import { getOverview } from '../../kit/state/context';
  import FileText from '../../kit/values/FileText.svelte';
  import ToolSpecView from '../calls/ToolSpecView.svelte';
  import { isImported } from '../story/imported';
  import { stepOf, type Moment } from '../story/moments';
  import { isMeasured } from '../story/sources';
  import { pythonOf } from '../story/tool-source';
  import { hasRealModel, placeFacts, setupFacts, stepFacts, totalFacts } from './facts';
  import Facts from './Facts.svelte';
  import PriceNote from './PriceNote.svelte';

  const TITLES: Partial<Record<Moment['kind'], string>> = {
    prompt: 'How this lane was set up',
    model: 'Tokens, time and cost',
    tool: 'About this tool',
    end: 'Totals',
  };
  const IMPORTED_TITLES = { ...TITLES, prompt: 'About this trace', tool: 'About this call' };

  interface Props {
    moment: Moment;
    run: Run;
    scenario: ScenarioOfRun | null;

    open: boolean;
  }

  let { moment, run, scenario, open = $bindable() }: Props = $props();

  const overview = $derived(getOverview());
  const { setup } = $derived(run);
  const titles = $derived(isImported(setup) ? IMPORTED_TITLES : TITLES);
  const step = $derived(stepOf(moment));
  const facts = $derived.by(() => {
    if (moment.kind === 'end') return totalFacts(run);
    if (!step) return setupFacts(setup, overview);
    return { ...placeFacts(moment), ...stepFacts(step, setup) };
  });
  const tool = $derived(
    moment.kind === 'tool' &&
      scenario &&
      [...scenario.info.tools, scenario.info.facts].find(({ name }) => name === step?.name),
  );
  const python = $derived(tool && scenario && pythonOf(tool.name, scenario));
  const isPriced = $derived(
    !isImported(setup) &&
      (moment.kind === 'model'
        ? isMeasured(moment.step)
        : moment.kind === 'end' && hasRealModel(setup)),
  );
</script>

{#if tool || Object.values(facts).some((value) => value !== null)}
  <details bind:open>
    <summary class="small muted">{titles[moment.kind] ?? 'Details'}</summary>
    <div class="stack">
      {#if tool}<ToolSpecView {tool} />{/if}
      {#if python}
        <p class="small muted">Its function in tools.py, as this run had it:</p>
        <FileText text={python} brief={false} />
      {/if}
      <Facts {facts} />
      {#if isPriced}<PriceNote {setup} />{/if}
    </div>
  </details>
{/if}

<style>
  details,
  div {
    margin-top: 0.4rem;
  }
</style>
