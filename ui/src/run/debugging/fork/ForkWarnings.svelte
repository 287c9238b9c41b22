<!-- What a fork will and will not do, said before it does. -->
<script lang="ts">
  import type { ScenarioInfo, Setup } from '../../../api/types';
  import { list } from '../../../kit/text/format';
  import { hasScenario, isImported } from '../../story/imported';

  /** An MCP server can bring dozens. */
  const MOST_NAMED = 3;

  interface Props {
    /** The one that the fork will run. */
    scenario: ScenarioInfo | undefined;
    setup: Setup;
    replays: boolean;
  }

  let { scenario, setup, replays }: Props = $props();

  const guarded = $derived(scenario?.needs_approval ?? []);
  const named = $derived(
    guarded.length > MOST_NAMED ? 'a tool that needs approval' : list(guarded),
  );
</script>

<p class="small muted">
  {#if isImported(setup)}
    This makes a new run, and the trace stays as it is.
  {:else}
    The fork is a new run, and this one stays as it is.
    {#if replays}Earlier steps are replayed without calling anything.{/if}
  {/if}
  {#if guarded.length > 0}Before {named} really runs, you are asked again.{/if}
  {#if !hasScenario(setup)}
    Passlight does not have the trace’s tools, so you give the result of each call.
  {:else if setup.scenario_version === null}
    This run does not record its scenario’s version, so a step that no longer matches runs live.
  {/if}
</p>
