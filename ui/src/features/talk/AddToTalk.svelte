<!-- Puts what is on screen at the end of the running order. -->
<script lang="ts">
  import type { TalkSubject } from '../../api/types';
  import type { App } from '../../app/frame/app.svelte';
  import Icon from '../../kit/parts/Icon.svelte';

  let { app, title, subject }: { app: App; title: string; subject: TalkSubject } = $props();

  const add = () => app.talk.add({ title, subject });
</script>

{#if !app.isReadOnly && !app.stage.isOn}
  <button type="button" class="button slim quiet" onclick={() => app.attempt(add)}>
    <Icon name="plus" /> Add to the talk
  </button>
{/if}
