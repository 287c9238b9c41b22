<!-- A run's answer: a function's plain words, a filled-in form, or a model's Markdown. -->
<script lang="ts">
  import { abilitiesOf } from '../../api/abilities';
  import type { Run } from '../../api/types';
  import LongText from '../../kit/values/LongText.svelte';
  import Markdown from '../../kit/values/Markdown.svelte';
  import Value from '../../kit/values/Value.svelte';
  import { formIn } from '../story/replies';

  let { run, answer }: { run: Run; answer: string } = $props();
  const form = $derived(formIn(run));
</script>

{#if abilitiesOf(run.setup.bot).flow === 'function'}
  <LongText text={answer} />
{:else if form !== undefined}
  <Value value={form} />
{:else}
  <Markdown text={answer} />
{/if}
