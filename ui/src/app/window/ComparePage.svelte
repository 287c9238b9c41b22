<!-- Compare, with the pieces of other screens that it shows, or whatever has taken its place. -->
<script lang="ts">
  import { getLessons } from '../../features/lessons/lessons.svelte';
  import WayBack from '../../features/trials/results/WayBack.svelte';
  import { onDemand } from '../../kit/parts/on-demand.svelte';
  import { getSeat } from '../../run/state/context';
  import CompareScreen from '../../screens/compare/CompareScreen.svelte';
  import WorkshopLink from '../../screens/workshop/WorkshopLink.svelte';

  const LessonTrials = onDemand(() => import('../../screens/lessons/LessonTrials.svelte'));
  const SeatScreen = onDemand(() => import('../../screens/seat/SeatScreen.svelte'));

  const lessons = getLessons();
  const seat = getSeat();
</script>

{#if seat.taken}
  <SeatScreen />
{:else if lessons.showsTrials}
  <LessonTrials />
{:else}
  <CompareScreen>
    <!-- A lesson has its own way back. -->
    {#snippet wayBack()}{#if lessons.scene !== 'trials'}<WayBack />{/if}{/snippet}
    {#snippet besideScenario()}<WorkshopLink />{/snippet}
  </CompareScreen>
{/if}
