<script lang="ts">
  interface Props {
    chosen: string;
    value: string;
    title: string;
    summary: string;
    tag?: string;
  }

  let { chosen = $bindable(), value, title, summary, tag }: Props = $props();
</script>

<label class={{ chosen: chosen === value }}>
  <input
    type="radio"
    name="model"
    {value}
    checked={chosen === value}
    onchange={() => (chosen = value)}
  />
  <strong>{title}</strong>
  {#if tag}<span class="tag">{tag}</span>{/if}
  <span class="summary small muted">{summary}</span>
</label>

<style>
  label {
    align-items: center;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    cursor: pointer;
    display: grid;
    gap: 0.1rem 0.7rem;
    grid-template-columns: auto 1fr auto;
    padding: 0.65rem 0.85rem;
  }

  .chosen {
    background: var(--well);
    border-color: var(--text);
  }

  input {
    accent-color: var(--text);
    height: 1rem;
    width: 1rem;
  }

  strong {
    font-weight: 620;
  }

  .summary {
    grid-column: 2 / -1;
  }
</style>
