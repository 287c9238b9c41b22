<!-- The way from the scenario that is chosen in Compare to the Workshop. -->
<script lang="ts">
  import IconButton from '../../kit/parts/IconButton.svelte';
  import { getProblems, getTeaching } from '../../kit/state/context';
  import { getQuestion } from '../../run/state/context';
  import { getWorkshop } from './state/workshop.svelte';

  const question = getQuestion();
  const teaching = getTeaching();
  const workshop = getWorkshop();
  const { attempt } = getProblems();
  const { scenario } = $derived(question);

  function create() {
    workshop.showShelf();
    workshop.isCreating = true;
  }
</script>

{#if !teaching.isPresenting}
  {#if scenario?.folder}
    <IconButton
      icon="spanner"
      label="Edit in the Workshop"
      onclick={() => attempt(() => workshop.open(scenario.id))}
    />
  {:else}
    <span><IconButton icon="spanner" label="Bring your own task" onclick={create} /></span>
  {/if}
{/if}

<style>
  /* The prompt needs the room more, and the top bar leads to the Workshop too. */
  @media (width < 1200px) {
    span {
      display: none;
    }
  }
</style>
