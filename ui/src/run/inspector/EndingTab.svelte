<script lang="ts">
  import type { Snippet } from 'svelte';
  import Authored from '../../kit/parts/Authored.svelte';
  import ProblemNote from '../../kit/parts/ProblemNote.svelte';
  import AnswerBody from '../moment/AnswerBody.svelte';
  import Traced from '../origin/Traced.svelte';
  import { getViewer } from '../state/context';
  import type { Lane } from '../state/lane.svelte';
  import { replyOf } from '../story/ending';
  import { isImported } from '../story/imported';
  import type { MomentOf } from '../story/moments';
  import { formIn } from '../story/replies';
  import VerdictDetails from '../verdict/VerdictDetails.svelte';

  interface Props {
    lane: Lane;
    moment: MomentOf<'end'>;
    /** What stands right under the answer. */
    origin: Snippet;
  }

  let { lane, moment, origin }: Props = $props();
  const viewer = getViewer();

  const { run } = $derived(lane);
  const { answer, error, notes } = $derived(run.outcome);
  const { author, label, tag } = $derived(replyOf(run, moment));
</script>

{#if !answer && !error && isImported(run.setup)}<p class="muted">No answer.</p>{/if}
{#if error && !viewer.sharedProblem}<ProblemNote problem={error} boxed />{/if}
{#if answer}
  <Authored {author} {label} {tag}>
    <Traced {lane} {moment} onCard={false}>
      <AnswerBody {run} {answer} />
    </Traced>
  </Authored>
  {@render origin()}
{/if}
{#if formIn(run) !== undefined}
  <p class="small muted">The schema checks the shape of these values, not whether they are true.</p>
{/if}
{#each notes as note, index (index)}
  <Authored author="host" label={isImported(run.setup) ? 'About the trace' : 'Host notes'}>
    {note}
  </Authored>
{/each}

<VerdictDetails {lane} />
