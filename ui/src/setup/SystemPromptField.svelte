<script lang="ts">
  import type { LaneSettings, SystemPrompt } from '../api/types';

  interface Props {
    original: SystemPrompt;
    rewrites: LaneSettings['system_prompts'];
  }

  let { original, rewrites = $bindable() }: Props = $props();
  const id = $props.id();

  /** A stage's id is `scenario/workflow/stage`. */
  const stage = $derived(original.id.split('/')[2]);

  function write(text: string) {
    const others = Object.fromEntries(
      Object.entries(rewrites).filter(([own]) => own !== original.id),
    );
    rewrites = text === original.text ? others : { ...others, [original.id]: text };
  }
</script>

<div>
  <p class="line">
    <label class="small muted" for={id}>System prompt{stage ? ` of the ${stage} stage` : ''}</label>
    {#if original.id in rewrites}
      <button type="button" class="link" onclick={() => write(original.text)}>Reset</button>
    {/if}
  </p>
  <textarea
    {id}
    class="field"
    rows="4"
    bind:value={() => rewrites[original.id] ?? original.text, write}></textarea>
</div>

<style>
  p {
    justify-content: space-between;
  }

  textarea {
    display: block;
    margin-top: 0.2rem;
    resize: vertical;
    width: 100%;
  }
</style>
