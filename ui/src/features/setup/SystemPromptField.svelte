<script lang="ts">
  import { abilitiesOf } from '../../api/abilities';
  import type { LaneSettings, SystemPrompt } from '../../api/types';

  interface Props {
    original: SystemPrompt;
    rewrites: LaneSettings['system_prompts'];
  }

  let { original, rewrites = $bindable() }: Props = $props();
  const id = $props.id();

  /** Where a bot has several prompts, an id is `scenario/bot/part`. */
  const part = $derived(original.id.split('/').slice(2).join(', '));
  const owner = $derived(
    abilitiesOf(original.bot).flow === 'stages' ? `of the ${part} stage` : `for ${part}`,
  );

  function write(text: string) {
    const others = Object.fromEntries(
      Object.entries(rewrites).filter(([own]) => own !== original.id),
    );
    rewrites = text === original.text ? others : { ...others, [original.id]: text };
  }
</script>

<div>
  <p class="line apart">
    <label class="small muted" for={id}>System prompt{part && ` ${owner}`}</label>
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
  textarea {
    display: block;
    margin-top: 0.2rem;
    resize: vertical;
    width: 100%;
  }
</style>
