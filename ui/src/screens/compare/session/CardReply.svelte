<!-- How a lane's turn ended: its reply or why it has none, and whether the result disagrees. -->
<script lang="ts">
  import Authored from '../../../kit/parts/Authored.svelte';
  import Icon from '../../../kit/parts/Icon.svelte';
  import ProblemNote from '../../../kit/parts/ProblemNote.svelte';
  import AnswerBody from '../../../run/moment/AnswerBody.svelte';
  import { getViewer } from '../../../run/state/context';
  import type { Lane } from '../../../run/state/lane.svelte';
  import { narrateEnding, replyOf } from '../../../run/story/ending';
  import { describeFinding } from '../../../run/story/findings';
  import type { MomentOf } from '../../../run/story/moments';
  import Causes from '../../../run/verdict/Causes.svelte';

  interface Props {
    lane: Lane;
    moment: MomentOf<'end'>;
    hasResult: boolean;
  }

  let { lane, moment, hasResult }: Props = $props();
  const viewer = getViewer();
  let isUnfolded = $state(false);
  let shownHeight = $state(0);
  let wholeHeight = $state(0);

  const { run } = $derived(lane);
  const { answer, error } = $derived(run.outcome);
  const disputes = $derived(lane.findings.filter(({ kind }) => kind === 'disputed'));
  // A long reply is cut short at first, so that what stands under it can be seen.
  const folds = $derived(hasResult || disputes.length > 0);
  const isCut = $derived(wholeHeight > shownHeight + 1);
</script>

<div class="stack reply">
  {#if answer}
    {const { author, label, tag } = $derived(replyOf(run, moment))}
    <Authored {author} {label} {tag}>
      <div class={{ folded: folds && !isUnfolded, isCut }} bind:clientHeight={shownHeight}>
        <div bind:clientHeight={wholeHeight}><AnswerBody {run} {answer} /></div>
      </div>
      {#if isCut || isUnfolded}
        <p>
          <button
            class="link"
            aria-expanded={isUnfolded}
            onclick={() => (isUnfolded = !isUnfolded)}
          >
            {isUnfolded ? 'Show less' : 'Show the whole reply'}
          </button>
        </p>
      {/if}
    </Authored>
  {:else}
    {const { label, sentence } = $derived(narrateEnding(run))}
    <Authored author="host" {label}><p>{sentence}</p></Authored>
  {/if}
  {#if error && !viewer.sharedProblem}<ProblemNote problem={error} boxed />{/if}
  {#each disputes as finding, index (index)}
    <div class="callout" role="note">
      <p class="semibold"><Icon name="warning" /> {describeFinding(finding)}</p>
      <p class="small muted">{finding.remedy}</p>
    </div>
  {/each}
  <Causes findings={lane.findings} />
</div>

<style>
  .reply {
    flex: none;
    margin-inline: 0.5rem;
  }

  .folded {
    max-height: 5.6em;
    overflow: hidden;
  }

  .isCut {
    mask-image: linear-gradient(black 75%, transparent);
  }

  .callout {
    padding: 0.45rem 0.7rem;
  }
</style>
