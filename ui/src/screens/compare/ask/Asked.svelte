<!-- The prompt of the turn on screen, where there is no box to type one in. -->
<script lang="ts">
  let { prompt }: { prompt: string } = $props();
</script>

<section class="tinted" data-author="you" aria-label="Question">
  <p class="verbatim" title={prompt}>{prompt}</p>
</section>

<style>
  section {
    font-size: 1.06rem;
    padding: 0.45rem 0.9rem;
  }

  p {
    max-height: 5.6em;
    overflow: hidden;
  }
</style>
