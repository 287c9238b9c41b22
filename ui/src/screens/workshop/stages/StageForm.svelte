<script lang="ts">
  import type { ToolSpec } from '../../../api/types';
  import type { Spot } from '../draft/spot';
  import Entry from '../forms/Entry.svelte';
  import Examples from '../forms/Examples.svelte';
  import FieldsEditor from '../forms/FieldsEditor.svelte';
  import { ANY_VALUE } from '../forms/formats';
  import { kindOf, valuesAfter } from './kinds';
  import RouteChoice from './RouteChoice.svelte';
  import StageList from './StageList.svelte';
  import ToolCallForm from './ToolCallForm.svelte';
  import Voters from './Voters.svelte';

  interface Props {
    stage: Spot;
    earlier: Spot[];
    workflow: Spot;
    tools: ToolSpec[];
  }

  let { stage, earlier, workflow, tools }: Props = $props();

  const kind = $derived(stage.at('kind').text);
  const values = $derived(valuesAfter(earlier));
</script>

<p class="small muted">
  {kindOf(stage)?.detail ?? 'Its kind is unknown. Correct it in scenario.toml.'} Values so far:
  <code>{values.join(', ')}</code>
</p>
<div class="fields">
  <Entry label="Stage name" spot={stage.at('name')} required />
  <Entry label="Only if" spot={stage.at('when')} code placeholder="always" />
  {#if kind === 'tool' || kind === 'reply'}
    <Entry
      label="Save the result as"
      spot={stage.at('save_as')}
      code
      required={kind === 'tool'}
      placeholder={kind === 'reply' ? 'answer' : ''}
    />
  {/if}
</div>
{#if stage.at('when').text || stage.at('otherwise').exists}
  <Entry label="Why it is skipped otherwise" spot={stage.at('otherwise')} />
{/if}

{#if kind === 'extract' || kind === 'vote' || kind === 'reply'}
  <Entry label="System prompt" spot={stage.at('system')} rows={2} required />
{/if}
{#if kind === 'extract' || kind === 'vote'}
  <FieldsEditor fields={stage.at('fields')} />
  {#if kind === 'vote'}
    <Voters voters={stage.at('voters')} />
  {:else if stage.at('message').exists}
    <Entry label="Message" spot={stage.at('message')} rows={3} code hint="A Jinja template." />
  {/if}
{:else if kind === 'tool'}
  <ToolCallForm {stage} {tools} {values} />
{:else if kind === 'reply'}
  <Entry
    label="Message"
    spot={stage.at('message')}
    rows={3}
    code
    required
    hint={'A Jinja template. {{ prompt }} stands for that value, and {{ error }} for why a tool failed.'}
  />
{:else if kind === 'route'}
  <RouteChoice {stage} {earlier} />
  <StageList label="Routes" stages={stage.at('routes')} areRoutes {earlier} {workflow} {tools} />
{:else if kind === 'repeat'}
  <div class="fields">
    <Entry label="Until" spot={stage.at('until')} code required placeholder="result > 0" />
    <Entry label="Most tries" spot={stage.at('most_tries')} format={ANY_VALUE} required />
  </div>
  <StageList label="Repeated stages" stages={stage.at('stages')} {earlier} {workflow} {tools} />
{/if}
<Examples examples={stage.at('examples')} />
