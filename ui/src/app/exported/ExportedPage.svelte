<!-- An exported page: the Compare screen, and a picker if it holds several comparisons. -->
<script lang="ts">
  import { recordingHost } from '../../api/hosts/recording';
  import type { ViewerData } from '../../api/types';
  import Select from '../../kit/parts/Select.svelte';
  import { getCatalog, getProblems, setTeaching } from '../../kit/state/context';
  import { getNavigator, getViewer } from '../../run/state/context';
  import CompareScreen from '../../screens/compare/CompareScreen.svelte';
  import { getCompareShortcuts } from '../../screens/compare/keys';
  import Bar from '../frame/Bar.svelte';
  import { getConnection } from '../frame/connection.svelte';
  import Notices from '../frame/Notices.svelte';
  import { provideViewingStores } from '../frame/stores';
  import WindowTitle from '../frame/WindowTitle.svelte';

  let { data }: { data: ViewerData } = $props();

  // svelte-ignore state_referenced_locally (a page holds one recording)
  provideViewingStores(recordingHost(data));
  setTeaching({ isPresenting: false, inLesson: false, isPredicting: false, hidesAhead: false });
  getConnection().open();

  const catalog = getCatalog();
  const connection = getConnection();
  const navigator = getNavigator();
  const viewer = getViewer();
  const { attempt } = getProblems();

  const shortcuts = getCompareShortcuts();
  const shown = $derived(viewer.comparison);
  const options = $derived(
    data.comparisons.map(({ comparison: { id, title } }, index) => ({
      id,
      title: `${index + 1}. ${title}`,
    })),
  );
</script>

<div class="shell">
  <Bar {shortcuts}>
    {#if shown && options.length > 1}
      <Select
        label="Comparison"
        slim
        {options}
        value={shown.id}
        onchoose={(id) => attempt(() => navigator.open(id))}
      />
    {:else if shown && shown.origin !== 'imported'}
      <!-- An imported run has its title above its lane. -->
      <h1 class="one-line">{shown.title}</h1>
    {/if}
    <p class="small muted one-line">A recording. Step with ← and →, or play it with Space.</p>
  </Bar>
  <Notices />
  {#if connection.launched && catalog.overview}
    <CompareScreen />
    <WindowTitle shown={shown?.title || 'Compare'} />
  {/if}
</div>

<style>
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
