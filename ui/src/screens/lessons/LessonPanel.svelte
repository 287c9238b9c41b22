<!-- The lesson that is being played. It stands beside the screen that it drives. -->
<script lang="ts">
  import { getLessons } from '../../features/lessons/lessons.svelte';
  import AddToTalk from '../../features/talk/AddToTalk.svelte';
  import Icon from '../../kit/parts/Icon.svelte';
  import IconButton from '../../kit/parts/IconButton.svelte';
  import { getProblems, getRouter, getTeaching } from '../../kit/state/context';
  import GlossaryDialog from './GlossaryDialog.svelte';
  import LessonHead from './LessonHead.svelte';
  import LiveControls from './LiveControls.svelte';
  import Meaning from './Meaning.svelte';
  import PageView from './PageView.svelte';
  import { lookUp } from './terms';

  const lessons = getLessons();
  const router = getRouter();
  const teaching = getTeaching();
  const { attempt } = getProblems();
  let showsGlossary = $state(false);
  let actions = $state(0);

  const { playing, page, index } = $derived(lessons);
  const isLast = $derived(index + 1 === playing?.pages.length && !lessons.awaitsChange);
  const hasTask = $derived(lessons.awaitsChange || (page?.quiz && lessons.answer === null));
  // Turning the page puts the term away.
  let asked = $derived.by<string | null>(() => (void page, null));
  const entry = $derived(asked === null ? undefined : lookUp(asked, lessons.terms));

  async function act(action: () => Promise<unknown>) {
    actions += 1;
    await attempt(action);
    actions -= 1;
  }

  async function goOn() {
    if (await lessons.next()) return;
    lessons.close();
    router.show('lessons');
  }
</script>

<svelte:window onkeydown={({ key }) => key === 'Escape' && (asked = null)} />

{#if playing && page}
  {const { id, title, is_bundled } = $derived(playing.lesson)}
  <aside class="panel downward" aria-label="Lesson" aria-busy={actions > 0}>
    <LessonHead {playing} onpage={(to) => act(() => lessons.goTo(to))} />
    {#key page}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
      <article class="downward scrolling" tabindex="0" aria-label={page.title} data-scrolls>
        <PageView {page} {act} onterm={(term) => (asked = term === asked ? null : term)} />
      </article>
    {/key}
    <div aria-live="polite">
      {#if entry}
        <section class="meaning" aria-label="Meaning">
          <dl><Meaning {entry} /></dl>
          <IconButton icon="cross" label="Close the meaning" onclick={() => (asked = null)} />
        </section>
      {/if}
    </div>
    <footer class="stack">
      <LiveControls busy={actions > 0} {act} />
      <div class="turn across apart">
        <button class="button" disabled={index === 0} onclick={() => act(() => lessons.previous())}>
          <Icon name="previous" />Back
        </button>
        <span class="small muted" aria-live="polite" aria-atomic="true">
          {index + 1} of {playing.pages.length}
        </span>
        <button class={['button', { primary: !hasTask }]} onclick={() => act(goOn)}>
          {isLast ? 'Finish' : 'Next'}<Icon name={isLast ? 'check' : 'next'} />
        </button>
      </div>
      {#if !teaching.isPresenting}
        <div class="more across apart">
          <button class="button slim quiet" onclick={() => (showsGlossary = true)}>Glossary</button>
          {#if !is_bundled}
            <button
              class="button slim quiet"
              title="Read {id} again"
              onclick={() => act(() => lessons.open(id, index))}
            >
              Reload the file
            </button>
          {/if}
          <AddToTalk
            title="{title}: {page.title}"
            subject={{ kind: 'lesson-page', lesson: id, page: index }}
          />
        </div>
      {/if}
    </footer>
  </aside>
{/if}

{#if showsGlossary}
  <GlossaryDialog terms={lessons.terms} onclose={() => (showsGlossary = false)} />
{/if}

<style>
  aside {
    border-radius: 0;
    border-width: 0 1px 0 0;
    flex: none;
  }

  article {
    flex: 1;
    gap: 0.8rem;
    min-height: 0;
    padding: 0.3rem 1rem 1rem;
  }

  .meaning {
    align-items: start;
    background: var(--well);
    border-top: 1px solid var(--line);
    display: flex;
    justify-content: space-between;
    padding: 0.1rem 0.3rem 0.7rem 1rem;
  }

  dl {
    padding-top: 0.5rem;
  }

  footer {
    border-top: 1px solid var(--line);
    padding: 0.6rem 1rem;
  }

  .turn .button {
    min-width: 6.2rem;
  }

  .more {
    color: var(--muted);
    flex-wrap: wrap;
    margin: -0.15rem -0.55rem -0.3rem;
  }

  /* It is as tall as the window leaves room for, and stays put beside a screen that scrolls. */
  @media (width >= 900px) {
    aside {
      contain: size;
      max-height: 100vh;
      position: sticky;
      top: 0;
      width: clamp(21rem, 24vw, 27rem);
    }
  }

  @media (width < 900px) {
    aside {
      border-width: 0 0 1px;
    }

    footer {
      align-items: center;
      flex-flow: row wrap;
    }

    .turn {
      gap: 0.8rem;
      margin-left: auto;
      order: 1;
    }

    .more {
      margin: 0;
    }
  }
</style>
