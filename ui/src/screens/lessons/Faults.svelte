<script lang="ts">
  import type { LessonFault } from '../../api/types';
  import Icon from '../../kit/parts/Icon.svelte';

  let { faults }: { faults: LessonFault[] } = $props();
</script>

<ul class="rows stack" aria-label="Faulty files">
  {#each faults as { file, line, cause }, index (index)}
    <li>
      <Icon name="warning" />
      <div>
        <p><code>{file}</code>{line === null ? '' : `, line ${line}`}</p>
        <p class="verbatim semibold">{cause}</p>
      </div>
    </li>
  {/each}
</ul>

<style>
  li {
    align-items: baseline;
    border: 1.5px dashed var(--line-strong);
    border-radius: var(--radius);
    display: flex;
    gap: 0.6rem;
    padding: 0.6rem 1rem;
  }
</style>
