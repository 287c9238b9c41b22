<!-- Which lesson it is, how far it has come, and what can be done with it as a whole. -->
<script lang="ts">
  import type { OpenLesson } from '../../api/types';
  import { getLessons } from '../../features/lessons/lessons.svelte';
  import IconButton from '../../kit/parts/IconButton.svelte';

  let { playing, onpage }: { playing: OpenLesson; onpage: (page: number) => void } = $props();
  const lessons = getLessons();
</script>

<header>
  <div class="across apart">
    <p class="one-line bold" title={playing.lesson.title}>{playing.lesson.title}</p>
    <IconButton icon="cross" label="Close the lesson" onclick={() => lessons.close()} />
  </div>
  <nav aria-label="Pages">
    {#each playing.pages as { title }, page (page)}
      <button
        class={{ reached: page <= lessons.index }}
        aria-label="Page {page + 1}: {title}"
        aria-current={page === lessons.index ? 'step' : undefined}
        {title}
        onclick={() => onpage(page)}
      ></button>
    {/each}
  </nav>
</header>

<style>
  header {
    padding: 0.3rem 1rem 0;
  }

  div {
    margin-right: -0.7rem;
  }

  nav {
    display: flex;
    gap: 0.25rem;
    margin-top: -0.2rem;
  }

  /* A thin bar, in a button that is tall enough to hit. */
  button {
    --bar: var(--line);
    background: linear-gradient(var(--bar), var(--bar)) center / 100% 0.25rem no-repeat;
    flex: 1;
    height: 1.75rem;
  }

  button:hover {
    --bar: var(--line-strong);
  }

  button.reached {
    --bar: var(--text);
  }
</style>
