<script lang="ts">
  import type { TrialReport } from '../../../api/types';
  import { svgFile } from '../../../kit/drawing/svg-file';
  import Menu from '../../../kit/parts/Menu.svelte';
  import MenuItem from '../../../kit/parts/MenuItem.svelte';
  import { getCall, getHost, getOverview, getProblems } from '../../../kit/state/context';
  import { closerLook, closerLooks, SHARE, type Chart } from '../charts/charts';
  import { sheetOf } from '../charts/sheet';
  import SheetView from '../charts/SheetView.svelte';
  import { getTrials } from '../state/trials.svelte';
  import { designWords, laneDetails } from '../words';

  let { report }: { report: TrialReport } = $props();

  const call = getCall();
  const host = getHost();
  const trials = getTrials();
  const { attempt } = getProblems();
  const overview = $derived(getOverview());

  const onShow = $derived(closerLook(report, trials.chart));

  function save(ending: string, write: () => Promise<string>) {
    const name = `${report.request.scenario.replace(/[^\w-]/g, '_')}-trials${ending}`;
    void attempt(async () => host.saveFile(name, await write()));
  }

  /** Charts cut their labels, and a key that is cut is no longer recognised. */
  async function picture(charts: Chart[]): Promise<string> {
    const masked = await call({ command: 'masked_trial_report', set: report.set.id });
    const subject = { report: masked, details: laneDetails(masked, overview) };
    return svgFile(SheetView, { sheet: sheetOf(charts, subject, designWords(masked, overview)) });
  }
</script>

<Menu icon="download" label="Save as" look="quiet" edge="right">
  <MenuItem
    title="CSV"
    detail="One row for each run, for a spreadsheet"
    onclick={() => save('.csv', () => call({ command: 'trials_csv', set: report.set.id }))}
  />
  <MenuItem
    title="SVG of every chart"
    detail="One picture that needs nothing else"
    onclick={() => save('.svg', () => picture([SHARE, ...closerLooks(report)]))}
  />
  {#each [SHARE, onShow] as chart (chart.id)}
    <MenuItem
      title="SVG of “{chart.title}”"
      detail="That chart alone, for a slide"
      onclick={() => save(`-${chart.id}.svg`, () => picture([chart]))}
    />
  {/each}
</Menu>
