<!-- A field for one value of scenario.toml. -->
<script lang="ts">
  import TextArea from '../../../kit/parts/TextArea.svelte';
  import TextField from '../../../kit/parts/TextField.svelte';
  import type { Spot } from '../draft/spot';
  import { TEXT, type Format } from './formats';

  interface Props {
    label: string;
    spot: Spot;
    format?: Format;
    /** Whether the key stays in the file when the field is left empty. */
    required?: boolean;
    /** The fewest lines that it shows, if it takes several. */
    rows?: number;
    code?: boolean;
    placeholder?: string;
    hint?: string;
  }

  let { label, spot, format = TEXT, required, rows, code, placeholder, hint }: Props = $props();
  /** While it is typed in, the field keeps the very text: "1." must not turn into "1". */
  let typed = $state.raw<{ text: string; value: string } | null>(null);

  function read(): string {
    if (typed?.value === JSON.stringify(spot.value)) return typed.text;
    return spot.exists ? format.show(spot.value) : '';
  }

  function write(text: string) {
    const value = format.read(text);
    typed = { text, value: JSON.stringify(value) };
    spot.set(value);
  }

  /** An emptied key goes only now, since it would take its comment and its place with it. */
  function leave() {
    if (typed?.text.trim() === '' && !required) spot.set(null);
    typed = null;
  }
</script>

<div onfocusout={leave}>
  {#if rows}
    <TextArea {label} {rows} {code} {placeholder} bind:value={read, write} />
  {:else}
    <TextField {label} {code} {placeholder} bind:value={read, write} />
  {/if}
  {#if hint}<p class="hint muted">{hint}</p>{/if}
</div>
