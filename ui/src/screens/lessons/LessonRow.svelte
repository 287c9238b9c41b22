<script lang="ts">
  import type { LessonInfo, LessonProgress } from '../../api/types';
  import Icon from '../../kit/parts/Icon.svelte';
  import RestartDialog from './RestartDialog.svelte';

  interface Props {
    lesson: LessonInfo;
    /** Its place in the course. The user's own have none. */
    number?: number;
    progress: LessonProgress | undefined;
    /** Whether it is the one to take next. */
    isNext: boolean;
    isOpening: boolean;
    /** Without a `page`, it goes on where it was left. */
    onopen: (page?: number) => void;
    onrestart: () => void;
    oncopy?: () => void;
  }

  let { lesson, number, progress, isNext, isOpening, onopen, onrestart, oncopy }: Props = $props();
  let asksToRestart = $state(false);

  const pages = $derived(lesson.page_titles.length);
  const isFinished = $derived(progress?.finished ?? false);
  const hasAnswers = $derived(progress?.answers.some((answer) => answer !== null) ?? false);
  const isBegun = $derived(isFinished || hasAnswers || (progress?.page ?? 0) > 0);
  const standing = $derived.by(() => {
    if (isFinished) return 'Finished';
    return isBegun ? `Page ${Math.min((progress?.page ?? 0) + 1, pages)} of ${pages}` : null;
  });
</script>

<li class="line" aria-label={lesson.title}>
  <span class={['number', { finished: isFinished }]} aria-hidden="true">
    {#if isFinished}<Icon name="check" />{:else if number}{number}{:else}<Icon name="note" />{/if}
  </span>
  <div class="about">
    <h3>{lesson.title}</h3>
    <p>{lesson.summary}</p>
    <p class="small muted">
      {lesson.minutes} min{#if standing}&nbsp;· <b>{standing}</b>{/if}
      {#if !lesson.is_bundled}· <code>{lesson.id}</code>{/if}
    </p>
  </div>
  <div class="line at-end">
    {#if isFinished ? hasAnswers : isBegun}
      <button
        class="button slim quiet muted"
        onclick={() => (hasAnswers ? (asksToRestart = true) : onrestart())}
      >
        Start again
      </button>
    {/if}
    {#if oncopy}
      <button class="button slim quiet muted" aria-haspopup="dialog" onclick={oncopy}>Copy</button>
    {/if}
    <button
      class={['button go', { primary: isNext }]}
      onclick={() => onopen(isFinished ? 0 : undefined)}
    >
      {isOpening ? 'Opening…' : isFinished ? 'Review' : isBegun ? 'Continue' : 'Start'}
    </button>
    {#if asksToRestart}
      <RestartDialog
        title={lesson.title}
        restart={onrestart}
        onclose={() => (asksToRestart = false)}
      />
    {/if}
  </div>
</li>

<style>
  li {
    gap: 0.5rem 1rem;
    padding: 0.65rem 0.85rem 0.65rem 1rem;
  }

  .number {
    border: 1.5px solid var(--line-strong);
    border-radius: 50%;
    display: grid;
    flex: none;
    font-weight: 650;
    height: 2.2rem;
    place-content: center;
    width: 2.2rem;
  }

  .finished {
    background: var(--text);
    border-color: var(--text);
    color: var(--surface);
  }

  .about {
    flex: 1 1 16rem;
  }

  h3 {
    font-size: 1.08rem;
  }

  b {
    color: var(--text);
    font-weight: 600;
  }

  .go {
    min-width: 7.2rem;
  }
</style>
