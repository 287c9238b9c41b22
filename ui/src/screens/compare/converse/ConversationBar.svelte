<!-- Under the lanes: which turn they show, and the way to add one. -->
<script lang="ts">
  import { getHost, getOverview, getRouter, getTeaching } from '../../../kit/state/context';
  import { fieldsIn } from '../../../run/facts/form';
  import { getQuestion, getViewer } from '../../../run/state/context';
  import { followUpFormOf } from '../../../run/state/follow-up.svelte';
  import { nextFollowUp } from '../../../run/story/turns';
  import FollowUpBox from './FollowUpBox.svelte';
  import FollowUpFacts from './FollowUpFacts.svelte';
  import TurnPicker from './TurnPicker.svelte';

  const question = getQuestion();
  const router = getRouter();
  const teaching = getTeaching();
  const viewer = getViewer();
  const { isReadOnly } = getHost();
  const overview = $derived(getOverview());
  const form = $derived(followUpFormOf(viewer.comparison?.id));
  const { asked } = $derived(viewer);
  const last = $derived(viewer.latest[0]?.run);
  const scenario = $derived(last && viewer.scenarios.of(last)?.info);
  const summary = $derived(
    (overview.scenarios.find(({ id }) => id === last?.setup.scenario) ?? question.scenario)
      ?.summary,
  );
  const fields = $derived(fieldsIn(scenario?.facts.parameters));
  const wasEdited = $derived(
    viewer.turns.flat().some(({ run }) => run.outcome.question_was_edited),
  );
  const isOwn = $derived(asked.length > 0 && !viewer.isExample && !isReadOnly);
  const canFollowUp = $derived(isOwn && !viewer.running);
  // The summary says what the scenario shows, which would give a lesson or a talk away.
  const describes = $derived(
    (viewer.isExample || asked.length === 0) && !teaching.inLesson && !teaching.hidesAhead,
  );
</script>

{#if asked.length > 1 || canFollowUp || describes}
  <section class="line" aria-label="Conversation">
    {#if asked.length > 1}<TurnPicker prompts={asked.map(({ prompt }) => prompt)} />{/if}
    {#if canFollowUp}
      <FollowUpBox {fields} {wasEdited} suggestion={nextFollowUp(asked, scenario)} />
      {#if form.formOpen}
        <FollowUpFacts
          {form}
          {fields}
          earlier={wasEdited ? null : asked.findLast(({ facts }) => facts !== null)?.facts}
        />
      {/if}
    {:else if describes}
      <p class="small muted">{summary}</p>
      {#if !isReadOnly}
        <button class="link" onclick={() => router.show('lessons')}>
          New to agents? Take a lesson
        </button>
      {/if}
    {/if}
  </section>
{/if}

<style>
  section {
    margin-bottom: -0.3rem;
    position: relative;
  }

  p {
    flex: 1 1 20rem;
  }
</style>
