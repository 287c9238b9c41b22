<!-- One line of a result. It leads to the step that last changed it. -->
<script lang="ts">
  import type { MarkedRow } from './changes';
  import Reworded from './Reworded.svelte';

  const WORDS = { none: '', new: 'New', changed: 'Changed', removed: 'Removed' };

  let { marked, onfollow }: { marked: MarkedRow; onfollow: () => void } = $props();
  const { row, before, change } = $derived(marked);
</script>

<li>
  <button class={change} title="Show the step that made this line" onclick={onfollow}>
    <span class="label small muted"><Reworded before={before.label} now={row.label} /></span>
    <span class="title bold"><Reworded before={before.title} now={row.title} /></span>
    <span class="amount tabular"><Reworded before={before.amount} now={row.amount} /></span>
    <span class="detail small muted">
      <span><Reworded before={before.detail} now={row.detail} /></span>
      {#if WORDS[change]}<b class="tag">{WORDS[change]}</b>{/if}
    </span>
  </button>
</li>

<style>
  button {
    align-items: baseline;
    border-radius: var(--radius);
    display: grid;
    grid-template-columns: var(--label-column) minmax(0, 1fr) fit-content(45%);
    outline-offset: -2px;
    padding: 0.35rem 0.5rem;
    text-align: left;
    width: 100%;
  }

  button:not(.none) {
    background: var(--well);
  }

  button:hover {
    box-shadow: inset 0 0 0 1px var(--line-strong);
  }

  .label {
    grid-row: span 2;
    padding-right: 0.3rem;
  }

  .label :global(del) {
    display: block;
  }

  .amount {
    overflow-wrap: normal;
    padding-left: 0.5rem;
    text-align: right;
  }

  .detail {
    grid-column: 2 / -1;
  }

  /* It takes the room that the detail's last line leaves, or else a line of its own. */
  .tag {
    float: right;
    font-size: 0.72rem;
    margin-left: 0.4rem;
    padding-block: 0;
  }

  .removed :is(.label, .title, .amount, .detail > span) {
    color: var(--muted);
    font-weight: 440;
    text-decoration: line-through;
  }
</style>
