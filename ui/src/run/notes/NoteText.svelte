<!-- A note is the reader's and no part of the run, so it has no author's colour. -->
<script lang="ts">
  import Icon from '../../kit/parts/Icon.svelte';

  let { text, brief = false }: { text: string; brief?: boolean } = $props();
</script>

<p class={['small', { brief }]} role="note">
  <Icon name="note" /><span class={brief ? 'one-line' : 'verbatim'}>{text}</span>
</p>

<style>
  p {
    display: flex;
    gap: 0.35rem;
    min-width: 0;
  }

  span {
    max-height: 7em;
  }

  .verbatim {
    flex: 1;
    overflow-y: auto;
  }

  .brief {
    background: var(--surface);
    border-radius: 0.3rem;
    margin-top: 0.25rem;
    padding: 0.15rem 0.4rem;
  }
</style>
