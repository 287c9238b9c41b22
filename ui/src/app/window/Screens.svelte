<!-- The screen that is chosen. -->
<script lang="ts">
  import { getLessons } from '../../features/lessons/lessons.svelte';
  import Interlude from '../../features/presenting/Interlude.svelte';
  import { getStage } from '../../features/presenting/stage.svelte';
  import { onDemand } from '../../kit/parts/on-demand.svelte';
  import { getRouter } from '../../kit/state/context';
  import { SCREENS } from './screens';

  const LessonPanel = onDemand(() => import('../../screens/lessons/LessonPanel.svelte'));

  const lessons = getLessons();
  const router = getRouter();
  const stage = getStage();
  const View = $derived(SCREENS[router.screen]?.View);
</script>

<div class="beside">
  {#if lessons.current}<LessonPanel />{/if}
  <div class="screen downward">
    {#if stage.isOn && stage.trouble && stage.item}
      <Interlude title={stage.item.title} />
    {:else if View}
      <View />
    {/if}
  </div>
</div>

<style>
  .beside {
    display: flex;
    flex: 1;
  }

  .screen {
    flex: 1;
    min-width: 0;
  }

  @media (width < 900px) {
    .beside {
      flex-direction: column;
    }
  }
</style>
