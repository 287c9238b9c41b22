<!-- Sealed reasoning means nothing to a reader, so it is mentioned and never shown. -->
<script lang="ts">
  import type { Sealed } from '../../api/types';

  let { sealed }: { sealed?: Sealed | null } = $props();
</script>

{#if sealed}
  <p class="small muted">
    With signed or encrypted reasoning, which the host sends back unchanged.
  </p>
{/if}
