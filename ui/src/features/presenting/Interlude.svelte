<!-- Stands in for an item that does not open. The audience sees its title, and the speaker's notes say why. -->
<script lang="ts">
  let { title }: { title: string } = $props();
</script>

<main class="stack">
  <h1>{title}</h1>
  <p class="muted">There is nothing to show on screen for this part.</p>
</main>

<style>
  main {
    align-items: center;
    flex: 1;
    justify-content: center;
    padding: 2rem;
    text-align: center;
  }

  h1 {
    font-size: 2rem;
    max-width: 30em;
  }
</style>
