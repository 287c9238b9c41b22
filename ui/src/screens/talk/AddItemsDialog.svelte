<!-- Picks things for the running order. They are added in the order in which they were ticked. -->
<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import { SvelteMap } from 'svelte/reactivity';
  import { NO_FILTER } from '../../api/filter';
  import { refuse } from '../../api/problem';
  import type { LessonShelf, LibraryPage, TalkSubject, TrialSets } from '../../api/types';
  import { ofComparison, ofTrials, pagesOf, type Candidate } from '../../features/talk/items';
  import { getTalk } from '../../features/talk/talk.svelte';
  import Dialog from '../../kit/parts/Dialog.svelte';
  import Segments from '../../kit/parts/Segments.svelte';
  import Select from '../../kit/parts/Select.svelte';
  import TaskStatus from '../../kit/parts/TaskStatus.svelte';
  import TextField from '../../kit/parts/TextField.svelte';
  import { getCall, getOverview } from '../../kit/state/context';
  import { Task } from '../../kit/state/task.svelte';
  import { count, list } from '../../kit/text/format';

  const KINDS: { id: TalkSubject['kind']; title: string }[] = [
    { id: 'lesson-page', title: 'Lesson pages' },
    { id: 'comparison', title: 'Comparisons' },
    { id: 'trials', title: 'Sets of trials' },
  ];
  const MOST_SAVED = 20;

  let { onclose }: { onclose: () => void } = $props();

  const call = getCall();
  const talk = getTalk();
  const overview = $derived(getOverview());
  let kind = $state<TalkSubject['kind']>('lesson-page');
  let lessonId = $state('');
  let search = $state('');

  const shelf = new Task<LessonShelf>();
  const library = new Task<LibraryPage>();
  const sets = new Task<TrialSets>();
  const ticked = new SvelteMap<string, Candidate>();
  const idOf = ({ subject }: Candidate) => JSON.stringify(subject);

  const lessons = $derived(shelf.value?.lessons ?? []);
  const lesson = $derived(lessons.find(({ id }) => id === lessonId) ?? lessons[0]);
  const task = $derived({ 'lesson-page': shelf, comparison: library, trials: sets }[kind]);
  const candidates = $derived.by(() => {
    if (kind === 'lesson-page') return lesson ? pagesOf(lesson) : [];
    if (kind === 'trials') return sets.value ? ofTrials(sets.value) : [];
    const sought = search.trim().toLowerCase();
    const examples = overview.examples.filter(({ title }) => title.toLowerCase().includes(sought));
    const saved = library.value?.comparisons ?? [];
    return [...saved, ...examples].map((each) => ofComparison(each, overview));
  });

  const outOfSight = $derived(
    [...ticked].filter(([id]) => !candidates.some((candidate) => idOf(candidate) === id)),
  );

  onMount(() => {
    void shelf.run(() => call({ command: 'lessons' }));
    void sets.run(() => call({ command: 'trial_sets' }));
  });

  $effect(() => {
    const filter = { ...NO_FILTER, without_trials: true };
    const asked = { search, filter, offset: 0, limit: MOST_SAVED };
    void untrack(() => library.run(() => call({ command: 'library', ...asked })));
  });

  function tick(candidate: Candidate, isTicked = true) {
    if (isTicked) ticked.set(idOf(candidate), candidate);
    else ticked.delete(idOf(candidate));
  }

  async function run() {
    if (ticked.size === 0) refuse('Nothing is ticked.', 'Tick what you want to show.');
    await talk.add(...ticked.values());
  }
</script>

<Dialog
  title="Add to the running order"
  action={{ label: ticked.size > 0 ? `Add ${count(ticked.size, 'item')}` : 'Add', run }}
  steady
  {onclose}
>
  <Segments label="Kind" options={KINDS} bind:value={kind} />
  {#if kind === 'lesson-page' && lesson}
    <div class="entry">
      <Select
        label="Lesson"
        inForm
        options={lessons}
        value={lesson.id}
        onchoose={(id) => (lessonId = id)}
      />
      <button type="button" class="button" onclick={() => candidates.forEach((page) => tick(page))}>
        Tick every page
      </button>
    </div>
  {:else if kind === 'comparison'}
    <TextField label="Search" bind:value={search} />
  {/if}
  <TaskStatus {task} />
  <div class="stack">
    {#each candidates as candidate (idOf(candidate))}
      <label class="choice">
        <input
          type="checkbox"
          checked={ticked.has(idOf(candidate))}
          onchange={(event) => tick(candidate, event.currentTarget.checked)}
        />
        <span class="one-line">
          {candidate.title}
          <span class={['small muted', { below: kind !== 'lesson-page' }]}>{candidate.detail}</span>
        </span>
      </label>
    {:else}
      {#if task.value}<p class="muted">There is none.</p>{/if}
    {/each}
    {#if kind === 'comparison' && library.value?.has_more}
      <p class="small muted">
        These are the newest {MOST_SAVED} saved. Search to find an older one.
      </p>
    {/if}
  </div>
  {#if outOfSight.length > 0}
    <p class="small muted">Also ticked: {list(outOfSight.map(([, { title }]) => `“${title}”`))}.</p>
  {/if}
</Dialog>

<style>
  .below {
    display: block;
  }
</style>
