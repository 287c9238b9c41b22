<!-- A surprise is sent as a follow-up. The engine knows it by its words, and changes every lane's state. -->
<script lang="ts">
  import type { ScenarioInfo } from '../../../api/types';
  import Menu from '../../../kit/parts/Menu.svelte';
  import MenuItem from '../../../kit/parts/MenuItem.svelte';
  import { getRunner } from '../../../run/state/context';

  let { surprises }: { surprises: ScenarioInfo['surprises'] } = $props();
  const runner = getRunner();
</script>

<Menu icon="warning" label="Surprise" look="quiet" upward>
  <p class="small muted">This happens in every lane, and each has to respond:</p>
  {#each surprises as { id, title, prompt } (id)}
    <MenuItem {title} detail={prompt} onclick={() => runner.surprise(prompt)} />
  {/each}
</Menu>

<style>
  p {
    padding: 0.25rem 0.6rem;
  }
</style>
