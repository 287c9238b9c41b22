<script lang="ts">
  /** Without a `share`, the bar only shows that something is going on. */
  let { label, share }: { label: string; share?: number } = $props();

  const percent = $derived(share === undefined ? undefined : Math.round((share || 0) * 100));
</script>

<div role="progressbar" aria-label={label} aria-valuenow={percent}>
  <span class={{ endless: percent === undefined }} style:width="{percent ?? 30}%"></span>
</div>

<style>
  div {
    background: var(--line);
    border-radius: 1rem;
    height: 0.35rem;
    overflow: hidden;
  }

  span {
    background: var(--author, var(--text));
    border-radius: inherit;
    display: block;
    height: 100%;
  }

  /* It moves in a few steps, because every frame drawn is time taken from a local model. */
  .endless {
    animation: sweep 2s steps(7) infinite alternate;
  }

  @keyframes sweep {
    to {
      transform: translateX(233%);
    }
  }
</style>
