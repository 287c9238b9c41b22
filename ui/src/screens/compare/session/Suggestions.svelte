<!-- Prompts of the scenario's cases. Choosing one puts it in the box, where it can be edited. -->
<script lang="ts">
  interface Props {
    suggestions: { title?: string; prompt: string }[];
    /** What is in the box. A suggestion must not replace the user's own words. */
    typed: string;
    onchoose: (prompt: string) => void;
  }

  const FIRST_SHOWN = 4;

  let { suggestions, typed, onchoose }: Props = $props();
  let showsAll = $state(false);

  const isFree = $derived(!typed.trim() || suggestions.some(({ prompt }) => prompt === typed));
  const shown = $derived(showsAll ? suggestions : suggestions.slice(0, FIRST_SHOWN));
</script>

{#if isFree && suggestions.length > 0}
  <ul class="rows stack" aria-label="Suggestions">
    {#each shown as { title, prompt }, index (index)}
      <li>
        <button class="suggestion small" onclick={() => onchoose(prompt)}>
          <b class="bold">{title ?? 'Suggested next'}</b>
          <span class="muted">{prompt}</span>
        </button>
      </li>
    {/each}
    {#if shown.length < suggestions.length}
      <li>
        <button class="link" onclick={() => (showsAll = true)}>
          Show all {suggestions.length} cases
        </button>
      </li>
    {/if}
  </ul>
{/if}

<style>
  .suggestion {
    border: 1px dashed var(--line-strong);
    border-radius: var(--radius);
    display: grid;
    padding: 0.4rem 0.6rem;
    text-align: left;
    width: 100%;
  }

  .suggestion:hover {
    background: var(--surface);
  }

  span {
    -webkit-box-orient: vertical;
    display: -webkit-box;
    -webkit-line-clamp: 2;
    line-clamp: 2;
    overflow: hidden;
  }
</style>
