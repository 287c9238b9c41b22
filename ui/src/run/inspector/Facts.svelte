<script lang="ts">
  /** A fact without a value is left out. */
  let { facts }: { facts: Record<string, string | null> } = $props();
</script>

<dl>
  {#each Object.entries(facts) as [name, value] (name)}
    {#if value !== null}
      <div>
        <dt class="muted">{name}</dt>
        <dd>{value}</dd>
      </div>
    {/if}
  {/each}
</dl>

<style>
  dl {
    font-size: 0.9rem;
    margin-top: 0.25rem;
  }

  div {
    display: flex;
    gap: 1rem;
    justify-content: space-between;
    padding: 0.3rem 0;
  }

  div + div {
    border-top: 1px solid var(--line);
  }

  dt {
    flex: none;
  }

  dd {
    font-weight: 540;
    text-align: right;
  }
</style>
