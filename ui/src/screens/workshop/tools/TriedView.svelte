<script lang="ts">
  import type { TriedTool } from '../../../api/types';
  import Authored from '../../../kit/parts/Authored.svelte';
  import { imagesIn } from '../../../kit/text/images';
  import { textsIn } from '../../../kit/text/json';
  import Images from '../../../kit/values/Images.svelte';
  import LongText from '../../../kit/values/LongText.svelte';
  import { captionOf } from '../../../kit/values/results';
  import Value from '../../../kit/values/Value.svelte';
  import Exchange from '../../../run/mcp/Exchange.svelte';

  /** `isOld` if tools.py has changed since. */
  let { tried, isOld }: { tried: TriedTool; isOld: boolean } = $props();

  const { result, error, printed, for_the_model, exchange } = $derived(tried);
  const caption = $derived(captionOf(result));
</script>

<section
  class="stack"
  aria-label="What came of it"
  {@attach (section) => section.scrollIntoView({ block: 'nearest' })}
>
  <Authored
    author="tool"
    label={error === null ? 'Result' : 'Error'}
    failed={error !== null}
    tag={isOld ? 'Before your last change' : undefined}
  >
    {#if error === null}
      {#if caption === null}<Value value={result} />{:else}<LongText text={caption} />{/if}
      <Images urls={textsIn(result).flatMap(imagesIn)} />
    {:else}
      <LongText text={error} code />
    {/if}
  </Authored>
  {#if printed}
    <Authored author="tool" label="Printed"><LongText text={printed} code /></Authored>
  {/if}
  <Authored author="host" label="What the model would read">
    <LongText text={for_the_model} code />
  </Authored>
  {#if exchange}
    <details>
      <summary class="small muted">The exchange with the server</summary>
      <Exchange {exchange} />
    </details>
  {/if}
</section>
