<!-- Colour is kept for authors, so a verdict is told by its shape, icon and word. -->
<script lang="ts">
  import Icon, { type IconName } from '../../kit/parts/Icon.svelte';
  import type { Standing } from '../story/verdict';

  const ICONS: Partial<Record<Standing['kind'], IconName>> = {
    correct: 'check',
    wrong: 'cross',
    unclear: 'half',
    ungrounded: 'question',
    waiting: 'speech',
    stopped: 'warning',
  };

  let { standing }: { standing: Standing } = $props();
  const icon = $derived(ICONS[standing.kind]);
</script>

<span class={['badge', standing.kind]} title={standing.decision}>
  {#if icon}<Icon name={icon} />{/if}{standing.label}
  {#if standing.decision}
    <span class="decided" role="img" aria-label={standing.decision}><Icon name="person" /></span>
  {/if}
</span>

<style>
  .badge {
    align-items: center;
    background: var(--well);
    border: 1.5px solid transparent;
    border-radius: 2rem;
    display: inline-flex;
    flex: none;
    font-size: 0.87rem;
    font-weight: 650;
    gap: 0.3em;
    padding: 0.12em 0.6em;
    white-space: nowrap;
  }

  .correct {
    background: var(--text);
    color: var(--surface);
  }

  .waiting {
    background: var(--you-tint);
    border-color: var(--you);
    box-shadow: 0 0 0 1.5px var(--you);
  }

  .wrong {
    background: none;
    border-color: var(--text);
  }

  .unclear {
    border-color: var(--line-strong);
  }

  .decided {
    display: flex;
    font-size: 0.85em;
  }

  .ungrounded {
    background: none;
    border: 1.5px dashed var(--muted);
  }
</style>
