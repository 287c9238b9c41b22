<script lang="ts">
  import { abilitiesOf } from '../../../api/abilities';
  import type { Bot, BotInfo } from '../../../api/types';
  import Menu from '../../../kit/parts/Menu.svelte';
  import MenuItem from '../../../kit/parts/MenuItem.svelte';
  import { withName } from '../../../kit/text/names';
  import type { Draft } from '../draft/draft.svelte';
  import Entry from '../forms/Entry.svelte';
  import Heading from '../forms/Heading.svelte';
  import LanePanel from './LanePanel.svelte';
  import { addLane } from './lanes';

  let { draft, bots }: { draft: Draft; bots: BotInfo[] } = $props();

  const { root } = $derived(draft);
  const present = $derived(bots.filter(({ id }) => root.at(id).exists));
  // A program is a function and a template, which only scenario.toml can give.
  const absent = $derived(
    bots.filter(({ id }) => !root.at(id).exists && abilitiesOf(id).needs_model),
  );
  const suggested = $derived(
    root.at('suggested_bots').exists
      ? root.at('suggested_bots').names
      : (draft.checker.latest?.info?.suggested_bots ?? present.map(({ id }) => id)),
  );

  function suggest(bot: Bot, isIn: boolean) {
    const chosen = withName(suggested, bot, isIn);
    root.at('suggested_bots').set(present.map(({ id }) => id).filter((id) => chosen.includes(id)));
  }
</script>

<div class="about">
  <Entry label="Title" spot={root.at('title')} required />
  <Entry label="Summary" spot={root.at('summary')} rows={1} />
  <Entry label="State" spot={root.at('state')} code placeholder="none" />
  <p class="small muted">
    A variable of tools.py that lasts from turn to turn. Each lane shows it as its result.
  </p>
</div>

<section class="stack">
  <Heading title="Lanes" about="Each is one way to do the task. All get the same question.">
    {#if absent.length > 0}
      <Menu icon="plus" label="Add a lane" edge="right">
        {#each absent as { id, title, tagline } (id)}
          <MenuItem
            {title}
            detail={tagline}
            label="Add {title}"
            onclick={() => addLane(root, id)}
          />
        {/each}
      </Menu>
    {/if}
  </Heading>
  {#each present as bot (bot.id)}
    <LanePanel
      {draft}
      {bot}
      bind:isSuggested={() => suggested.includes(bot.id), (isIn) => suggest(bot.id, isIn)}
    />
  {/each}
</section>

<style>
  .about {
    display: grid;
    gap: var(--gap);
    grid-template-columns: minmax(0, 1fr) minmax(0, 2fr);
  }

  p {
    align-self: end;
    padding-bottom: 0.6rem;
  }
</style>
