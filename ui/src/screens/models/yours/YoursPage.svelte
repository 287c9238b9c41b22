<!-- The first page: what can be run now, the ways to get more, and the saved keys. -->
<script lang="ts">
  import type { ModelAddress } from '../../../api/types';
  import IconButton from '../../../kit/parts/IconButton.svelte';
  import Row from '../../../kit/parts/Row.svelte';
  import { getCatalog, getOverview, getProblems } from '../../../kit/state/context';
  import { addressOf, idOf, modelName } from '../../../run/settings/address';
  import { chosenModels, includes, knownModels, removing } from '../../../run/settings/shortlist';
  import { whereabouts } from '../../../run/settings/whereabouts';
  import type { Page } from '../choice/pages';
  import UseButton from '../choice/UseButton.svelte';
  import SavedKeys from './SavedKeys.svelte';
  import WaysToAdd from './WaysToAdd.svelte';

  let { open }: { open: (page: Page) => void } = $props();

  const catalog = getCatalog();
  const { attempt } = getProblems();
  const overview = $derived(getOverview());
  const { settings, local_models } = $derived(overview);
  const chosen = $derived(chosenModels(settings));
  const missing = ({ spec }: ModelAddress) => local_models.some((m) => m.spec === spec && !m.ready);
  const models = $derived(
    knownModels(overview).filter((model) => includes(chosen, model) || !missing(model)),
  );

  const remove = (model: ModelAddress) =>
    attempt(() => catalog.changeSettings((now) => removing(now, model)));
</script>

<ul class="panel rows" aria-label="Your models">
  {#each models as model (idOf(model))}
    <Row title={modelName(model.spec, overview)}>
      {#snippet tags()}
        {#if includes(chosen, model) && !includes([addressOf(settings)], model)}
          <span class="tag">A lane’s own</span>
        {/if}
      {/snippet}
      <p class="small muted">{whereabouts(model, overview)}</p>
      {#snippet actions()}
        {#if includes(settings.shortlist, model) && !includes(chosen, model)}
          <IconButton icon="cross" label="Take off the list" onclick={() => remove(model)} />
        {/if}
        <UseButton {model} />
      {/snippet}
    </Row>
  {/each}
</ul>

<h2 class="eyebrow section">Add a model</h2>
<WaysToAdd {open} />

{#if overview.keys.length > 0}
  <h2 class="eyebrow section">Saved keys</h2>
  <SavedKeys />
{/if}
