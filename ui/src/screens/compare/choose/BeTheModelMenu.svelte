<script lang="ts">
  import { abilitiesOf } from '../../../api/abilities';
  import type { Bot } from '../../../api/types';
  import Menu from '../../../kit/parts/Menu.svelte';
  import MenuItem from '../../../kit/parts/MenuItem.svelte';
  import { getOverview } from '../../../kit/state/context';
  import { lanesOf } from '../../../run/settings/lanes';
  import { getLineup, getQuestion, getRunner } from '../../../run/state/context';

  const lineup = getLineup();
  const question = getQuestion();
  const runner = getRunner();
  const overview = $derived(getOverview());

  const bots = $derived(
    overview.bots.filter(
      ({ id }) => abilitiesOf(id).needs_model && question.scenario?.bots.includes(id),
    ),
  );
  function begin(bot: Bot) {
    // A lane of the next run lends its switches and its system prompt.
    const [lane] = lanesOf([bot], lineup.lanes);
    if (lane) void runner.beTheModel(lane);
  }
</script>

<Menu icon="person" label="Be the model" look="quiet" edge="right">
  <p class="small muted">Run the prompt with you in the model’s seat, in this design:</p>
  {#each bots as { id, title, tagline } (id)}
    <MenuItem {title} detail={tagline} label="Be the model of {title}" onclick={() => begin(id)} />
  {/each}
</Menu>

<style>
  p {
    padding: 0.25rem 0.6rem;
  }
</style>
