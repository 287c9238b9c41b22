<!-- Who says what to whom, up to the cursor. -->
<script lang="ts">
  import { FOLLOWING_THE_THEME as colour } from '../../../kit/drawing/palette';
  import Icon from '../../../kit/parts/Icon.svelte';
  import { getCall, getHost, getOverview, getProblems } from '../../../kit/state/context';
  import StepList from '../../lane/StepList.svelte';
  import { getCursor } from '../../state/context';
  import type { Lane } from '../../state/lane.svelte';
  import { isImported } from '../../story/imported';
  import { authorOf } from '../../story/moments';
  import ViewPanel from '../ViewPanel.svelte';
  import BandDrawing from './BandDrawing.svelte';
  import Heads from './Heads.svelte';
  import { bandOf, HEAD_HEIGHT, WIDTH, type Band } from './layout';
  import { sequenceFile } from './save';

  let { lane, title }: { lane: Lane; title: string } = $props();
  const cursor = getCursor();

  const call = getCall();
  const host = getHost();
  const { attempt } = getProblems();
  const overview = $derived(getOverview());
  const position = $derived(cursor.positionIn(cursor.lane));

  async function save() {
    const wanted = { run: lane.run.id, position, laneTitle: title };
    const masked = await call({ command: 'open_masked', run: wanted.run });
    const { name, text } = sequenceFile(masked, wanted, overview);
    await host.saveFile(name, text);
  }

  function inWords({ heading, exchanges }: Band): string {
    const told = exchanges.map(({ from, to, lines }) => {
      const words = lines.map(({ caption, text }) => caption + text).join(' ');
      return `${from === to ? from : `${from} to ${to}`}: ${words}`;
    });
    return [heading, ...told].filter(Boolean).join('; ');
  }
</script>

<ViewPanel label="Sequence">
  {#snippet caption()}
    <p class="muted">Every arrow starts or ends at the host.</p>
    <button class="button slim" onclick={() => attempt(save)}>
      <Icon name="download" /> Save as SVG
    </button>
  {/snippet}
  <StepList
    label="{title} sequence"
    rows={lane.moments}
    length={position + 1}
    current={position}
    onchoose={(_, index) => cursor.goTo(index)}
    --least-width="33rem"
  >
    {#snippet head()}
      <svg viewBox="0 0 {WIDTH} {HEAD_HEIGHT}" aria-hidden="true">
        <Heads {colour} user={isImported(lane.run.setup) ? 'User' : 'You'} />
      </svg>
    {/snippet}
    {#snippet children(moment, index, above)}
      {const band = $derived(bandOf(moment, above, lane.run))}
      <svg
        class={['band', { current: index === position }]}
        data-author={authorOf(moment)}
        viewBox="0 0 {WIDTH} {band.height}"
        role="img"
        aria-label={inWords(band)}
      >
        <BandDrawing {band} {colour} />
      </svg>
    {/snippet}
  </StepList>
</ViewPanel>

<style>
  svg {
    display: block;
    margin-inline: auto;
    max-width: 56rem;
    overflow: visible;
    width: 100%;
  }

  .band {
    border-radius: var(--radius);
  }

  .band:hover {
    background: var(--well);
  }

  .band.current {
    background: var(--tint);
  }
</style>
