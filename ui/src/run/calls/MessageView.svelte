<script lang="ts">
  import Authored from '../../kit/parts/Authored.svelte';
  import { imagesIn, withoutImages } from '../../kit/text/images';
  import CallText from '../../kit/values/CallText.svelte';
  import Images from '../../kit/values/Images.svelte';
  import LongText from '../../kit/values/LongText.svelte';
  import Reasoning from '../moment/Reasoning.svelte';
  import SealedNote from '../moment/SealedNote.svelte';
  import type { StackEntry } from './stack';

  const FOLDED_LENGTH = 90;
  const AUTHORS = { model: 'Model', tool: 'Tool result' };
  const SEATS = {
    system: 'system prompt',
    user: 'as the user',
    assistant: 'as the model',
    tool: 'as a tool',
  };

  let { message, isNew, user = 'You' }: StackEntry & { user?: string } = $props();

  const { author, role } = $derived(message);
  const text = $derived(withoutImages(message.text));
  // Only the host writes in other people's seats.
  const label = $derived.by(() => {
    if (author === 'host') return `Host · ${SEATS[role]}`;
    if (message.failed) return 'Tool error';
    return author === 'you' ? user : AUTHORS[author];
  });
  let unfolded = $state(false);
  const folded = $derived(!unfolded && text.length > 1.5 * FOLDED_LENGTH);
</script>

<Authored {author} {label} failed={message.failed} tag={isNew ? 'New' : undefined}>
  <div class="smallish" data-new={isNew ? '' : undefined}>
    {#if message.reasoning}<div class="small"><Reasoning text={message.reasoning} /></div>{/if}
    {#if folded}
      <p>
        {text.slice(0, FOLDED_LENGTH)}…
        <button class="link" onclick={() => (unfolded = true)}>Show all</button>
      </p>
    {:else if text}
      <LongText {text} code={role === 'tool'} />
    {/if}
    <Images urls={[...(message.images ?? []), ...imagesIn(message.text)]} />
    {#each message.tool_calls as call, index (index)}
      <p><CallText name={call.name} given={call.arguments} /></p>
    {/each}
    <SealedNote sealed={message.sealed} />
  </div>
</Authored>
