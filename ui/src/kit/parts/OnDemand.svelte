<!-- A component, once its code has arrived. -->
<script lang="ts" module>
  import type { Component } from 'svelte';

  export interface Delivery<Props extends object> {
    Part: Component<Props> | null;
    hasFailed: boolean;
  }

  const NOT_DELIVERED = {
    cause: 'This part of Passlight could not be loaded.',
    remedy: 'Check that Passlight is still running, and reload the page.',
  };
</script>

<script lang="ts" generics="Props extends object">
  import ProblemNote from './ProblemNote.svelte';

  let { delivery, props }: { delivery: Delivery<Props>; props: Props } = $props();
</script>

{#if delivery.Part}
  <delivery.Part {...props} />
{:else if delivery.hasFailed}
  <div role="alert"><ProblemNote problem={NOT_DELIVERED} boxed /></div>
{/if}
