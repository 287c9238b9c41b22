<!-- The head of a part of a section: its title, a line on what it is for, and its buttons. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { title, about, children }: { title: string; about: string; children?: Snippet } = $props();
</script>

<div class="line">
  <div class="words">
    <h2>{title}</h2>
    <p class="small muted">{about}</p>
  </div>
  {@render children?.()}
</div>

<style>
  .words {
    flex: 1 1 18rem;
  }

  h2 {
    font-size: 1.08rem;
  }
</style>
