<!-- The spectrum as a menu. It stays open, so that several lanes can be added in a row. -->
<script lang="ts">
  import type { Bot, BotInfo } from '../../../api/types';
  import Menu from '../../../kit/parts/Menu.svelte';
  import MenuItem from '../../../kit/parts/MenuItem.svelte';

  let { bots, full, onadd }: { bots: BotInfo[]; full: boolean; onadd: (bot: Bot) => void } =
    $props();
  let open = $state(false);

  $effect(() => {
    if (full) open = false;
  });
</script>

<Menu icon="plus" label="Add a lane" disabled={full} stays bind:open>
  {#each bots as { id, title, tagline } (id)}
    <MenuItem {title} detail={tagline} label="Add {title}" onclick={() => onadd(id)} />
  {/each}
</Menu>
