<script lang="ts">
  import { excerptOf, type Match } from './matches';

  let { match }: { match: Match } = $props();

  const { before, after } = $derived(excerptOf(match));
</script>

<p class="small" data-author={match.passage.author}>
  {before}<mark class="figure picked">{match.figure.text}</mark>{after}
</p>

<style>
  mark {
    cursor: inherit;
  }
</style>
