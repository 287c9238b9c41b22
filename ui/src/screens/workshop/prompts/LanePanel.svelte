<script lang="ts">
  import { abilitiesOf } from '../../../api/abilities';
  import type { BotInfo } from '../../../api/types';
  import IconButton from '../../../kit/parts/IconButton.svelte';
  import type { Draft } from '../draft/draft.svelte';
  import Entry from '../forms/Entry.svelte';
  import Examples from '../forms/Examples.svelte';
  import FieldsEditor from '../forms/FieldsEditor.svelte';
  import { removeLane } from './lanes';

  interface Props {
    draft: Draft;
    bot: BotInfo;
    isSuggested: boolean;
  }

  let { draft, bot, isSuggested = $bindable() }: Props = $props();

  const lane = $derived(draft.root.at(bot.id));

  function remove() {
    const { id, title } = bot;
    void draft.forms.undoably(`Removed the lane “${title}”.`, () => removeLane(draft.root, id));
  }
</script>

<section class="panel stack" aria-label={bot.title}>
  <div class="line">
    <h3>{bot.title}</h3>
    <span class="small muted grow">{bot.tagline}</span>
    <label class="choice small">
      <input type="checkbox" bind:checked={isSuggested} />In the comparison
    </label>
    <div class="remove">
      <!-- Every scenario has a plain call, for the others to be held against. -->
      {#if bot.id !== 'plain'}
        <IconButton icon="bin" label="Remove {bot.title}" onclick={remove} />
      {/if}
    </div>
  </div>
  {#if abilitiesOf(bot.id).flow === 'stages'}
    <p class="small muted">
      {lane.items.map((stage) => stage.at('name').text).join(' → ')}
      <button class="link" onclick={() => (draft.section = 'stages')}>Edit the stages</button>
    </p>
  {:else if abilitiesOf(bot.id).flow === 'function'}
    <p class="small muted">
      It calls <code>{lane.at('function').text}</code> with a case’s facts, and has no prompt.
    </p>
  {:else}
    <Entry label="System prompt" spot={lane.at('system')} rows={2} required />
    {#if abilitiesOf(bot.id).answers_with_form}
      <FieldsEditor fields={lane.at('fields')} />
      <Entry
        label="What the judge reads"
        spot={lane.at('claim')}
        rows={1}
        code
        hint={'Optional. A template over the fields, such as {{ total }}.'}
      />
    {/if}
    <Examples examples={lane.at('examples')} />
  {/if}
</section>

<style>
  section {
    padding: 0.35rem 1rem 0.9rem;
  }

  h3 {
    font-size: 1rem;
  }

  .choice {
    gap: 0.4rem;
  }

  .remove {
    height: 2.4rem;
    margin-right: -0.6rem;
    width: 2.4rem;
  }

  .link {
    margin-left: 0.4rem;
  }
</style>
