<script lang="ts">
  import Icon from '../../../kit/parts/Icon.svelte';
  import IconButton from '../../../kit/parts/IconButton.svelte';
  import type { Draft } from '../draft/draft.svelte';

  interface Props {
    draft: Draft;
    onleave: () => void;
    onrun: () => void;
    ontrials: () => void;
    onexport: () => void;
  }

  let { draft, onleave, onrun, ontrials, onexport }: Props = $props();

  const isAtRisk = $derived(draft.isStuck || draft.problem !== null);
  const standing = $derived(isAtRisk ? 'Not saved' : draft.isSaved ? 'All saved' : 'Saving…');
</script>

<header class="line">
  <IconButton icon="previous" label="All your scenarios" onclick={onleave} />
  <div class="about">
    <h1 class="one-line" tabindex="-1" {@attach (heading) => heading.focus()}>
      {draft.root.at('title').text || draft.id}
    </h1>
    <p class="small muted">
      <span class={['standing', { stuck: isAtRisk }]}>{standing}</span>
      <code class="one-line" title={draft.folder}>{draft.folder}</code>
    </p>
  </div>
  <button
    class="button quiet"
    title="Save the agent lane as a Python script to run and change yourself"
    onclick={onexport}
  >
    <Icon name="download" />Save as Python
  </button>
  <button
    class="button"
    aria-haspopup="dialog"
    title="Run every case many times"
    onclick={ontrials}
  >
    <Icon name="trials" />Trials…
  </button>
  <button class="button primary" onclick={onrun}><Icon name="play" />Run the comparison</button>
</header>

<style>
  .about {
    flex: 1 1 14rem;
    min-width: 0;
  }

  h1 {
    font-size: 1.3rem;
    outline: none;
  }

  p {
    align-items: baseline;
    display: flex;
  }

  /* The path beside it holds still as it changes. */
  .standing {
    flex: none;
    width: 5.4em;
  }

  .stuck {
    color: var(--text);
    font-weight: 650;
  }
</style>
