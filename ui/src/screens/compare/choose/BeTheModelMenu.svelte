<script lang="ts">
  import type { LaneSettings, Overview } from '../../../api/types';
  import type { App } from '../../../app/frame/app.svelte';
  import Menu from '../../../kit/parts/Menu.svelte';
  import MenuItem from '../../../kit/parts/MenuItem.svelte';
  import { lanesOf, needsModel } from '../../../run/settings/lanes';

  let { app, overview }: { app: App; overview: Overview } = $props();
  let open = $state(false);

  const bots = $derived(
    overview.bots.filter(({ id }) => needsModel(id) && app.question.scenario?.bots.includes(id)),
  );
  // A lane of the next run lends its switches and its system prompt.
  const laneOf = (bot: string) => lanesOf([bot], app.lineup.lanes)[0];

  function begin(lane: LaneSettings | undefined) {
    open = false;
    if (lane) void app.runner.beTheModel(lane);
  }
</script>

<Menu icon="person" label="Be the model" look="quiet" edge="right" bind:open>
  <p class="small muted">Run the prompt with you in the model’s seat, in this design:</p>
  {#each bots as { id, title, tagline } (id)}
    <MenuItem
      {title}
      detail={tagline}
      label="Be the model of {title}"
      onclick={() => begin(laneOf(id))}
    />
  {/each}
</Menu>

<style>
  p {
    padding: 0.25rem 0.6rem;
  }
</style>
