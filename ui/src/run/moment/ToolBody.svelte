<script lang="ts">
  import Icon from '../../kit/parts/Icon.svelte';
  import { imagesIn } from '../../kit/text/images';
  import { isShort, textsIn } from '../../kit/text/json';
  import CallText from '../../kit/values/CallText.svelte';
  import FileChange from '../../kit/values/FileChange.svelte';
  import Images from '../../kit/values/Images.svelte';
  import LongText from '../../kit/values/LongText.svelte';
  import { captionOf } from '../../kit/values/results';
  import Value from '../../kit/values/Value.svelte';
  import { isImportedStep } from '../story/imported';
  import { sourcedIn } from '../story/result-source';
  import { hasYourOutput, isReplayed } from '../story/sources';
  import type { ToolStep } from '../story/steps';

  /** Short enough that what came of the call stays in view. */
  const LONGEST_ARGUMENT = 300;

  let { step, onlyCall, brief }: { step: ToolStep; onlyCall: boolean; brief: boolean } = $props();

  const { changes } = $derived(step);
  const hasEnded = $derived(step.duration_ms !== null || step.paused === 'after');
  const isMissing = $derived(isImportedStep(step) && step.result === null);
  const returned = $derived(hasEnded && !step.error && !isMissing);
  const { source, value } = $derived(sourcedIn(step));
  const caption = $derived(isImportedStep(step) ? null : captionOf(value));
  // What a tool did to a file says more than the few words that it returns.
  const showsResult = $derived(returned && !(brief && changes.length > 0));
</script>

<!-- In a lane, a pass’s only call is already spelled out on the card above. -->
{#if !brief || !onlyCall}<CallText
    name={step.name}
    given={step.action.arguments}
    {brief}
    folded={brief || changes.length > 0}
    firstPart={hasEnded ? LONGEST_ARGUMENT : undefined}
  />{/if}
{#if showsResult && caption !== null}
  {#if !brief}<hr />{/if}
  <LongText text={caption} {brief} />
{:else if showsResult && !isShort(value)}
  {#if !brief}<hr />{/if}
  <Value {value} {brief} />
{:else if showsResult && value === ''}
  <p class="small muted">The result is empty.</p>
{:else if showsResult && !brief}
  <p class="result"><Icon name="result" /> <Value {value} /></p>
{/if}
<Images urls={textsIn(value).flatMap(imagesIn)} {brief} />
{#if showsResult && caption !== null}
  <p class="small muted">The model sees no image. It is told only that there was one.</p>
{/if}
{#each changes as change (change.path)}<FileChange {change} {brief} />{/each}
{#if source && !brief && !hasYourOutput(step)}
  <p class="small muted">
    {#if !source.live}
      Sample data, made up for this scenario.
    {:else}
      {isReplayed(step) ? 'Fetched by an earlier run' : 'Live'}, from {source.service}.
    {/if}
  </p>
{/if}

<style>
  hr {
    border: 0;
    border-top: 1px solid var(--author);
    opacity: 0.3;
  }

  .result {
    font-size: 1.4rem;
  }
</style>
