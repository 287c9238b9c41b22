<!-- All that a model is told about a tool. -->
<script lang="ts">
  import type { ToolSpec } from '../../../api/types';
  import Segments from '../../../kit/parts/Segments.svelte';
  import JsonText from '../../../kit/values/JsonText.svelte';
  import ParameterList from './ParameterList.svelte';
  import { parametersIn } from './parameters';

  const VIEWS = [
    { id: 'readable', title: 'Readable' },
    { id: 'json', title: 'JSON' },
  ];

  interface Props {
    spec: ToolSpec;
    title?: string;
    /** Whether the function has got a fault since it had this schema. */
    isStale?: boolean;
  }

  let { spec, title = 'What the model gets', isStale = false }: Props = $props();
  let view = $state('readable');

  const parameters = $derived(parametersIn(spec.parameters));
</script>

<section class="stack" aria-label="Schema">
  <div class="line">
    <h2 class="eyebrow grow">{title}</h2>
    {#if isStale}<span class="tag solid" title="It is from before the fault">Out of date</span>{/if}
    <Segments label="View of the schema" slim options={VIEWS} bind:value={view} />
  </div>
  <div class={['stack', { greyed: isStale }]}>
    {#if view === 'json'}
      <JsonText value={spec} />
    {:else}
      <div>
        <code>{spec.name}</code>
        <p class={['verbatim smallish', { muted: !spec.description }]}>
          {spec.description || 'It has no description, so a model can only guess what it does.'}
        </p>
      </div>
      {#if parameters.length > 0}
        <ParameterList {parameters} />
      {:else}
        <p class="muted smallish">It takes no arguments.</p>
      {/if}
    {/if}
  </div>
</section>

<style>
  code {
    font-size: 1.05rem;
    font-weight: 680;
  }
</style>
