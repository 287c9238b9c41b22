<!-- Makes the whole window take dropped files, pasted traces, and the files that it is launched with. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import type { Intake, Parcel } from '../../api/host';
  import Icon from '../../kit/parts/Icon.svelte';
  import { getImporter } from './importer.svelte';

  let { intake }: { intake: Intake } = $props();

  const importer = getImporter();
  let isHovering = $state(false);

  const take = (parcels: Promise<Parcel[]>) => importer.take(parcels);

  onMount(() => {
    intake.watchDrops({ hovering: (isOver) => (isHovering = isOver), dropped: take });
    intake.watchLaunches?.(take);
  });

  /** Only what looks like JSON, since a stray paste should not bring up a refusal. */
  function paste({ target, clipboardData }: ClipboardEvent) {
    if (target instanceof Element && target.closest('input, textarea')) return;
    const text = clipboardData?.getData('text/plain') ?? '';
    if (/^\s*[[{]/.test(text)) take(Promise.resolve([intake.ofText(text)]));
  }
</script>

<svelte:window onpaste={paste} />

{#if isHovering}
  <div><p><Icon name="import" /> Drop to import</p></div>
{/if}

<style>
  div {
    background: color-mix(in srgb, var(--page) 90%, transparent);
    display: grid;
    inset: 0;
    outline: 2px dashed var(--text);
    outline-offset: -1rem;
    place-items: center;
    pointer-events: none;
    position: fixed;
    z-index: 10;
  }

  p {
    font-size: 2rem;
    font-weight: 680;
  }
</style>
