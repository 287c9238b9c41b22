<!-- Text within a value. A component further out can take over drawing it, to mark parts of it. -->
<script lang="ts" module>
  import { createContext, type Component } from 'svelte';

  interface Props {
    text: string;
    isArgument?: boolean;
  }

  export const [getMarker, setMarker, hasMarker] = createContext<Component<Props>>();
</script>

<script lang="ts">
  let { text, isArgument = false }: Props = $props();

  const Marker = hasMarker() ? getMarker() : null;
</script>

{#if Marker}<Marker {text} {isArgument} />{:else}{text}{/if}
