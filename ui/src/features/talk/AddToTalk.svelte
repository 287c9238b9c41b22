<!-- Puts what is on screen at the end of the running order. -->
<script lang="ts">
  import type { TalkSubject } from '../../api/types';
  import Icon from '../../kit/parts/Icon.svelte';
  import { getHost, getProblems, getTeaching } from '../../kit/state/context';
  import { getTalk } from './talk.svelte';

  let { title, subject }: { title: string; subject: TalkSubject } = $props();

  const talk = getTalk();
  const teaching = getTeaching();
  const { attempt } = getProblems();
  const { isReadOnly } = getHost();

  const add = () => talk.add({ title, subject });
</script>

{#if !isReadOnly && !teaching.isPresenting}
  <button type="button" class="button slim quiet" onclick={() => attempt(add)}>
    <Icon name="plus" /> Add to the talk
  </button>
{/if}
