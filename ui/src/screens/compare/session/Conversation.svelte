<!-- The session's left side: the scenario, every turn so far, and the box for the next one. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { ScenarioInfo } from '../../../api/types';
  import { getProblems, getRouter, getTeaching } from '../../../kit/state/context';
  import { fieldsIn } from '../../../run/facts/form';
  import { getNavigator, getRunner, getViewer } from '../../../run/state/context';
  import { followUpFormOf, openingFormOf } from '../../../run/state/follow-up.svelte';
  import { nextFollowUp } from '../../../run/story/turns';
  import ScenarioPicker from '../ask/ScenarioPicker.svelte';
  import MessageBox from './MessageBox.svelte';
  import Suggestions from './Suggestions.svelte';
  import SurpriseMenu from './SurpriseMenu.svelte';
  import TurnList from './TurnList.svelte';

  interface Props {
    scenario: ScenarioInfo | undefined;
    asks: boolean;
    besideScenario?: Snippet;
  }

  let { scenario, asks, besideScenario }: Props = $props();

  const navigator = getNavigator();
  const problems = getProblems();
  const router = getRouter();
  const runner = getRunner();
  const teaching = getTeaching();
  const viewer = getViewer();
  let box = $state<MessageBox>();

  const { asked } = $derived(viewer);
  const last = $derived(viewer.latest[0]?.run);
  /** A follow-up runs on the scenario as its conversation had it. */
  const then = $derived((last && viewer.scenarios.of(last)?.info) ?? scenario);
  const goesOn = $derived(last !== undefined && !viewer.isExample);
  const form = $derived(
    goesOn ? followUpFormOf(viewer.comparison?.id) : openingFormOf(scenario?.id),
  );
  const followUp = $derived(goesOn && !viewer.running ? nextFollowUp(asked, then) : undefined);
  const suggestions = $derived(last ? (followUp ? [followUp] : []) : (scenario?.cases ?? []));

  function send() {
    if (!goesOn) return runner.open(form);
    return runner.followUp(() => form.typed(fieldsIn(then?.facts.parameters), followUp));
  }

  function take(prompt: string) {
    form.text = prompt;
    box?.focus();
  }

  function beginAnew() {
    problems.current = null;
    navigator.clear();
    box?.focus();
  }
</script>

<section class="stack" aria-label="Conversation">
  <header class="line">
    {#if asks}<ScenarioPicker {besideScenario} />{:else}<h2>{then?.title}</h2>{/if}
    {#if then?.sample_data}<span class="small muted">Made-up data</span>{/if}
  </header>

  <div class="turns stack scrolling">
    {#if !goesOn && !teaching.hidesAhead}<p class="small muted">{scenario?.summary}</p>{/if}
    {#if last}<TurnList {asked} surprises={then?.surprises ?? []} />{/if}
    {#if asks}<Suggestions {suggestions} typed={form.text} onchoose={take} />{/if}
    {#if asks && viewer.isExample && !teaching.isPresenting}
      <p>
        <button class="link" onclick={() => router.show('lessons')}>
          New to agents? Take a lesson
        </button>
      </p>
    {/if}
  </div>

  {#if asks}
    {#if last && !viewer.running}
      <div class="line apart">
        {#if goesOn && then?.surprises.length}<SurpriseMenu surprises={then.surprises} />{/if}
        <button class="link" onclick={beginAnew}>New conversation</button>
      </div>
    {/if}
    <MessageBox
      bind:this={box}
      {form}
      placeholder={goesOn ? 'Ask a question, or change something' : 'Ask in your own words'}
      note={viewer.isExample
        ? 'An example cannot be continued. Sending starts a new, live conversation.'
        : ''}
      onsend={send}
    />
  {/if}
</section>

<style>
  header {
    min-height: 2.6rem;
  }

  /* It takes the height that is left. Its padding leaves room for focus rings. */
  .turns {
    contain: size;
    flex: 1;
    margin-inline: -0.25rem;
    min-height: 8rem;
    padding: 0 0.25rem 0.25rem;
  }

  @media (width < 900px) {
    .turns {
      contain: none;
      flex: none;
      max-height: 16rem;
      min-height: 0;
    }
  }
</style>
