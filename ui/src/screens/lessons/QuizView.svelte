<!-- A question. Once it is answered, every choice says why, and leads to its step. -->
<script lang="ts">
  import { tick } from 'svelte';
  import type { Quiz, Spot } from '../../api/types';
  import { getLessons } from '../../features/lessons/lessons.svelte';
  import Icon from '../../kit/parts/Icon.svelte';
  import Markdown from '../../kit/values/Markdown.svelte';
  import LessonText from './LessonText.svelte';
  import { withoutLinks } from './terms';

  interface Props {
    quiz: Quiz<Spot>;
    onsee: (spot: Spot) => void;
    onterm: (term: string) => void;
  }

  let { quiz, onsee, onterm }: Props = $props();
  const lessons = getLessons();
  const { answer } = $derived(lessons);
  /** The spot that is on screen. */
  const seen = $derived(lessons.hasStrayed ? null : lessons.spot);
  let question: HTMLElement;
  let outcome = $state<HTMLElement>();

  async function choose(choice: number) {
    lessons.choose(choice);
    await tick();
    // The button that had the focus is gone, and the reasons need the room.
    outcome?.focus({ preventScroll: true });
    question.scrollIntoView({ block: 'nearest' });
  }
</script>

<section class="stack" aria-label="Quiz" bind:this={question}>
  <div class="item-title"><LessonText text={quiz.question} {onterm} /></div>
  {#if answer === null}
    <div class="stack" role="group" aria-label="Choices">
      {#each quiz.choices as { text }, index (index)}
        <button class="option" onclick={() => choose(index)}>
          <Markdown text={withoutLinks(text)} />
        </button>
      {/each}
    </div>
  {:else}
    <p class="outcome" role="status" tabindex="-1" bind:this={outcome}>
      {quiz.choices[answer]?.right ? 'That is right.' : 'Not quite.'}
    </p>
    <ul class="rows stack" aria-label="Choices">
      {#each quiz.choices as { text, right, why, see }, index (index)}
        <li class={['option', { right }]}>
          <span role="img" aria-label={right ? 'Right' : 'Wrong'}>
            <Icon name={right ? 'check' : 'cross'} />
          </span>
          <div class="semibold"><LessonText {text} {onterm} /></div>
          <div class="smallish"><LessonText text={why} {onterm} /></div>
          <div class="line apart">
            {#if see}
              <button class="link" aria-current={see === seen} onclick={() => onsee(see)}>
                See the step
              </button>
            {/if}
            {#if index === answer}<span class="tag at-end">Your answer</span>{/if}
          </div>
        </li>
      {/each}
    </ul>
  {/if}
</section>

<style>
  section {
    border-top: 1px solid var(--line);
    padding-top: 0.8rem;
    scroll-margin: 0.5rem;
  }

  .outcome {
    outline: none;
  }

  .option {
    border: 1px solid var(--line);
    border-radius: var(--radius);
    padding: 0.5rem 0.7rem;
    text-align: left;
  }

  button.option {
    border-color: var(--line-strong);
  }

  button.option:hover {
    background: var(--well);
  }

  li {
    display: grid;
    gap: 0.15rem 0.4rem;
    grid-template-columns: auto minmax(0, 1fr);
  }

  li > div {
    grid-column: 2;
  }

  .right {
    border-color: var(--text);
    box-shadow: inset 0 0 0 1px var(--text);
  }

  .link {
    min-height: 1.75rem;
  }

  .link[aria-current='true'] {
    color: var(--text);
    font-weight: 680;
  }
</style>
