<!-- Where runs pause. A change holds at once for a run in progress, and for the next ones. -->
<script lang="ts">
  import type { Breakpoints } from '../../../api/types';
  import Menu from '../../../kit/parts/Menu.svelte';
  import { getOverview, getProblems } from '../../../kit/state/context';
  import { withName } from '../../../kit/text/names';
  import { toolNames } from '../../settings/lanes';
  import { getPauses, getQuestion, getViewer } from '../../state/context';

  const PLACES = [
    ['at_start', 'At the start, to step through the run'],
    ['before_model', 'Before every model call'],
    ['on_error', 'On an error'],
  ] as const;

  const pauses = getPauses();
  const question = getQuestion();
  const viewer = getViewer();
  const { attempt } = getProblems();
  const overview = $derived(getOverview());
  const { breakpoints } = $derived(pauses);
  const tools = $derived.by(() => {
    const live = viewer.cancellable ? viewer.latest[0]?.run : undefined;
    const scenario = live && viewer.scenarios.of(live)?.info;
    if (live && scenario) return toolNames(scenario, live.setup.live_tools.length > 0);
    const next = question.scenario;
    return next ? toolNames(next, overview.settings.live.on) : [];
  });
  const amount = $derived(
    PLACES.filter(([place]) => breakpoints[place]).length +
      tools.filter((tool) => breakpoints.before_tools.includes(tool)).length,
  );

  function set(change: Partial<Breakpoints>) {
    void attempt(() => pauses.setBreakpoints({ ...breakpoints, ...change }));
  }

  function setTool(tool: string, isOn: boolean) {
    set({ before_tools: withName(breakpoints.before_tools, tool, isOn) });
  }
</script>

<Menu
  icon="breakpoint"
  label={amount > 0 ? `Breakpoints: ${amount}` : 'Breakpoints'}
  look={amount > 0 ? 'primary' : 'quiet'}
  edge="right"
>
  <fieldset>
    <legend class="eyebrow">Pause every lane</legend>
    {#each PLACES as [place, title] (place)}
      <label class="choice">
        <input
          type="checkbox"
          checked={breakpoints[place]}
          onchange={({ currentTarget }) => set({ [place]: currentTarget.checked })}
        />
        {title}
      </label>
    {/each}
    {#each tools as tool (tool)}
      <label class="choice">
        <input
          type="checkbox"
          checked={breakpoints.before_tools.includes(tool)}
          onchange={({ currentTarget }) => setTool(tool, currentTarget.checked)}
        />
        <span>Before <code>{tool}</code></span>
      </label>
    {/each}
  </fieldset>
</Menu>

<style>
  fieldset {
    margin: 0.35rem 0.6rem;
  }

  legend {
    margin-bottom: 0.2rem;
  }
</style>
