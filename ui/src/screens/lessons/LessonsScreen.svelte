<!-- The shelf. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import type { LessonInfo } from '../../api/types';
  import { getAudience } from '../../features/lessons/audience.svelte';
  import { getLessons } from '../../features/lessons/lessons.svelte';
  import { getProblems, getTeaching } from '../../kit/state/context';
  import CopyDialog from './CopyDialog.svelte';
  import Faults from './Faults.svelte';
  import Folders from './Folders.svelte';
  import GlossaryDialog from './GlossaryDialog.svelte';
  import LessonRow from './LessonRow.svelte';

  const audience = getAudience();
  const lessons = getLessons();
  const problems = getProblems();
  const teaching = getTeaching();
  let showsGlossary = $state(false);
  let copying = $state.raw<LessonInfo | null>(null);
  let copied = $state<string | null>(null);
  let opening = $state<string | null>(null);

  const { shelf } = $derived(lessons);
  const bundled = $derived(shelf?.lessons.filter(({ is_bundled }) => is_bundled) ?? []);
  const own = $derived(shelf?.lessons.filter(({ is_bundled }) => !is_bundled) ?? []);
  const next = $derived(bundled.find(({ id }) => !audience.progressIn(id)?.finished));

  const reload = () => problems.inBackground(lessons.reloadShelf());

  onMount(() => {
    reload();
    problems.inBackground(audience.load());
  });

  async function open(id: string, action: () => Promise<void>) {
    opening = id;
    await problems.attempt(action);
    opening = null;
    // The notice is at the top of the page.
    if (problems.current) window.scrollTo(0, 0);
  }
</script>

<!-- Coming back from an editor shows the edit. -->
<svelte:window onfocus={reload} />

{#snippet row(lesson: LessonInfo, number?: number)}
  {const { id } = $derived(lesson)}
  <LessonRow
    {lesson}
    {number}
    progress={audience.progressIn(id)}
    isNext={lesson === next}
    isOpening={opening === id}
    onopen={(page) => open(id, () => lessons.open(id, page))}
    onrestart={() => open(id, () => lessons.restart(id))}
    oncopy={teaching.isPresenting ? undefined : () => (copying = lesson)}
  />
{/snippet}

<main class="one-column">
  <header>
    <div class="stack">
      <h1 class="screen-title">Lessons</h1>
      <p class="muted">
        Predict, watch, change one thing, explain. They need no model and no network.
      </p>
    </div>
    <button class="button" aria-haspopup="dialog" onclick={() => (showsGlossary = true)}>
      Glossary
    </button>
  </header>

  {#if shelf}
    <section class="stack" aria-label="The course">
      <h2 class="eyebrow">From one call to an agent</h2>
      <ul class="panel rows">
        {#each bundled as lesson, index (lesson.id)}{@render row(lesson, index + 1)}{/each}
      </ul>
    </section>

    {#if own.length > 0 || !teaching.isPresenting}
      <section class="stack" aria-label="Your lessons">
        <h2 class="eyebrow">Your lessons</h2>
        {#if copied}
          {#key copied}
            <p role="status" {@attach (note) => note.scrollIntoView({ block: 'center' })}>
              Copied to <code>{copied}</code>. Edit it in any text editor, then press Reload.
            </p>
          {/key}
        {/if}
        {#if own.length > 0}
          <ul class="panel rows">
            {#each own as lesson, index (index)}{@render row(lesson)}{/each}
          </ul>
        {:else}
          <p class="muted">
            A lesson is a text file. Copy one to edit it, or add a folder of them.
          </p>
        {/if}
        {#if !teaching.isPresenting}
          {#if shelf.faults.length > 0}<Faults faults={shelf.faults} />{/if}
          <Folders {shelf} />
        {/if}
      </section>
    {/if}

    {#if copying}
      <CopyDialog
        lesson={copying}
        ownFolder={shelf.own_folder}
        oncopied={(file) => (copied = file)}
        onclose={() => (copying = null)}
      />
    {/if}
  {/if}
</main>

{#if showsGlossary}
  <GlossaryDialog terms={lessons.terms} onclose={() => (showsGlossary = false)} />
{/if}

<style>
  header {
    align-items: start;
    display: flex;
    gap: 1rem;
    justify-content: space-between;
  }
</style>
