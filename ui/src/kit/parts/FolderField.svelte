<!-- The path of a folder: typed, or picked in the system's dialog where there is one. -->
<script lang="ts">
  import { getHost } from '../state/context';
  import Icon from './Icon.svelte';
  import TextField from './TextField.svelte';

  interface Props {
    label: string;
    value: string;
    placeholder?: string;
    /** The system's dialog, unless another is given. A browser has none. */
    pick?: () => Promise<string | null>;
  }

  let { label, value = $bindable(), placeholder, pick = getHost().pickFolder }: Props = $props();

  async function choose() {
    value = (await pick?.()) ?? value;
  }
</script>

<div class="entry">
  <TextField {label} {placeholder} bind:value />
  {#if pick}
    <button type="button" class="button" onclick={choose}><Icon name="folder" /> Choose…</button>
  {/if}
</div>
