<!-- Stands wherever a model's download is offered, so that a class need not all start it. -->
<script lang="ts">
  import { getTeaching } from '../../kit/state/context';
  import { getPacks } from './packs.svelte';

  const packs = getPacks();
  const teaching = getTeaching();
</script>

{#if !teaching.isPresenting}
  <button type="button" class="link" aria-haspopup="dialog" onclick={() => packs.show('load')}>
    Load a class pack instead
  </button>
{/if}
