<!-- An exported page: the Compare screen, and a picker if it holds several comparisons. -->
<script lang="ts">
  import type { Comparison } from '../../api/types';
  import Select from '../../kit/parts/Select.svelte';
  import { setResume } from '../../run/state/forks';
  import CompareScreen from '../../screens/compare/CompareScreen.svelte';
  import type { App } from '../frame/app.svelte';
  import Bar from '../frame/Bar.svelte';
  import Notices from '../frame/Notices.svelte';
  import WindowTitle from '../frame/WindowTitle.svelte';

  let { app, comparisons }: { app: App; comparisons: Comparison[] } = $props();

  const shown = $derived(app.viewer.comparison);
  const options = $derived(
    comparisons.map(({ id, title }, index) => ({ id, title: `${index + 1}. ${title}` })),
  );

  // A recording cannot be resumed.
  setResume(null);
</script>

<div class="shell">
  <Bar {app}>
    {#if shown && options.length > 1}
      <Select
        label="Comparison"
        slim
        {options}
        value={shown.id}
        onchoose={(id) => app.attempt(() => app.navigator.open(id))}
      />
    {:else if shown && shown.origin !== 'imported'}
      <!-- An imported run has its title above its lane. -->
      <h1 class="one-line">{shown.title}</h1>
    {/if}
    <p class="small muted one-line">A recording. Step with ← and →, or play it with Space.</p>
  </Bar>
  <Notices {app} />
  {#if app.launched && app.overview}
    <CompareScreen {app} overview={app.overview} />
    <WindowTitle {app} />
  {/if}
</div>

<style>
  .shell {
    display: flex;
    flex-direction: column;
    min-height: 100vh;
  }

  h1 {
    font-size: 1rem;
    font-weight: 560;
  }

  p {
    flex: 1;
    margin-inline: 0.5rem;
    text-align: right;
  }
</style>
