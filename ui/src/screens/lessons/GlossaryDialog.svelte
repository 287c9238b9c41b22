<script lang="ts">
  import type { Term } from '../../api/types';
  import Dialog from '../../kit/parts/Dialog.svelte';
  import TextField from '../../kit/parts/TextField.svelte';
  import Meaning from './Meaning.svelte';
  import { termsWith } from './terms';

  let { terms, onclose }: { terms: Term[]; onclose: () => void } = $props();
  let sought = $state('');

  const found = $derived(termsWith(sought, terms));
</script>

<!-- Enter in the field would close the dialog. -->
<Dialog title="Glossary" wide steady {onclose}>
  <div role="presentation" onkeydown={(event) => event.key === 'Enter' && event.preventDefault()}>
    <TextField label="Find a term" bind:value={sought} />
  </div>
  <dl>
    {#each found as entry (entry.term)}<Meaning {entry} />{/each}
  </dl>
  {#if found.length === 0}<p class="muted" role="status">No term has those words.</p>{/if}
</Dialog>

<style>
  dl {
    display: grid;
    gap: 0.9rem 2rem;
    grid-template-columns: repeat(auto-fill, minmax(18rem, 1fr));
  }
</style>
