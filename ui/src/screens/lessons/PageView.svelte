<!-- What a page says, and what it asks the learner to do. -->
<script lang="ts">
  import type { Phase } from '../../api/types';
  import { getLessons } from '../../features/lessons/lessons.svelte';
  import type { Page } from '../../features/lessons/scenes';
  import Icon from '../../kit/parts/Icon.svelte';
  import { getViewer } from '../../run/state/context';
  import LessonText from './LessonText.svelte';
  import QuizView from './QuizView.svelte';

  const PHASES: Record<Phase, string> = {
    predict: 'Predict',
    watch: 'Watch',
    change: 'Change one thing',
    explain: 'Explain',
  };

  interface Props {
    page: Page;
    act: (action: () => Promise<unknown>) => void;
    onterm: (term: string) => void;
  }

  let { page, act, onterm }: Props = $props();

  const lessons = getLessons();
  const viewer = getViewer();
</script>

<div>
  <p class="eyebrow">{PHASES[page.phase]}</p>
  <h2>{page.title}</h2>
</div>
<div class="text"><LessonText text={page.text} {onterm} /></div>
{#if page.button}
  <div class="stack">
    <button
      class={['button', { primary: !lessons.isChanged }]}
      aria-pressed={lessons.isChanged}
      onclick={() => act(() => lessons.change(!lessons.isChanged))}
    >
      <Icon name={lessons.isChanged ? 'check' : 'fork'} />{page.button}
    </button>
    {#if lessons.isChanged}<p class="small muted">
        Press it again to see what was there before.
      </p>{/if}
  </div>
{/if}
{#if page.seat && !lessons.awaitsChange}
  <button
    class="button primary"
    disabled={viewer.cancellable}
    onclick={(event) => event.detail < 2 && act(() => lessons.takeSeat())}
  >
    <Icon name="person" />Be the model
  </button>
{/if}
{#if page.quiz && !lessons.awaitsChange}
  <QuizView quiz={page.quiz} onsee={(spot) => act(() => lessons.see(spot))} {onterm} />
{/if}

<style>
  h2 {
    font-size: 1.35rem;
    margin-top: 0.1rem;
  }

  .text {
    font-size: 1.05rem;
    line-height: 1.5;
  }

  .text :global(.markdown > * + *) {
    margin-top: 0.7em;
  }

  .text :global(.markdown :is(ol, ul)) {
    list-style-position: outside;
    padding-left: 1.4em;
  }

  .button {
    flex: none;
    white-space: normal;
  }
</style>
