<!-- The first page: what can be run now, the ways to get more, and the saved keys. -->
<script lang="ts">
  import type { ModelAddress, Overview } from '../../../api/types';
  import type { App } from '../../../app/frame/app.svelte';
  import IconButton from '../../../kit/parts/IconButton.svelte';
  import Row from '../../../kit/parts/Row.svelte';
  import { addressOf, idOf, modelName } from '../../../run/settings/address';
  import { chosenModels, includes, knownModels, removing } from '../../../run/settings/shortlist';
  import { whereabouts } from '../../../run/settings/whereabouts';
  import type { Page } from '../choice/pages';
  import UseButton from '../choice/UseButton.svelte';
  import SavedKeys from './SavedKeys.svelte';
  import WaysToAdd from './WaysToAdd.svelte';

  let { app, overview, open }: { app: App; overview: Overview; open: (page: Page) => void } =
    $props();

  const { settings, local_models } = $derived(overview);
  const chosen = $derived(chosenModels(settings));
  const missing = ({ spec }: ModelAddress) => local_models.some((m) => m.spec === spec && !m.ready);
  const models = $derived(
    knownModels(overview).filter((model) => includes(chosen, model) || !missing(model)),
  );

  const remove = (model: ModelAddress) =>
    app.attempt(() => app.changeSettings((now) => removing(now, model)));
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
        <UseButton {app} {overview} {model} />
      {/snippet}
    </Row>
  {/each}
</ul>

<h2 class="eyebrow section">Add a model</h2>
<WaysToAdd {app} {overview} {open} />

{#if overview.keys.length > 0}
  <h2 class="eyebrow section">Saved keys</h2>
  <SavedKeys {app} {overview} />
{/if}
