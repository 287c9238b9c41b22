<script lang="ts">
  import type { Snippet } from 'svelte';
  import { abilitiesOf } from '../../api/abilities';
  import Authored from '../../kit/parts/Authored.svelte';
  import ProblemNote from '../../kit/parts/ProblemNote.svelte';
  import { parseJson } from '../../kit/text/json';
  import LongText from '../../kit/values/LongText.svelte';
  import Markdown from '../../kit/values/Markdown.svelte';
  import Value from '../../kit/values/Value.svelte';
  import Traced from '../origin/Traced.svelte';
  import { getViewer } from '../state/context';
  import type { Lane } from '../state/lane.svelte';
  import { isImported } from '../story/imported';
  import type { MomentOf } from '../story/moments';
  import { sourceTag } from '../story/sources';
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
  const { answer, error, stop_reason, notes } = $derived(run.outcome);
  const tag = $derived(moment.lastReply ? sourceTag(moment.lastReply) : undefined);
  const form = $derived(
    abilitiesOf(run.setup.bot).answers_with_form && answer ? parseJson(answer) : undefined,
  );
  const author = $derived(
    abilitiesOf(run.setup.bot).flow === 'function'
      ? 'tool'
      : moment.followsYourReply
        ? 'you'
        : 'model',
  );
  const whose = $derived({ tool: 'Function’s', you: 'Your', model: 'Model’s' }[author]);
</script>

{#if !answer && !error && isImported(run.setup)}<p class="muted">No answer.</p>{/if}
{#if error && !viewer.sharedProblem}<ProblemNote problem={error} boxed />{/if}
{#if answer}
  <Authored {author} label="{whose} {stop_reason === 'unanswered' ? 'question' : 'answer'}" {tag}>
    <Traced {lane} {moment} onCard={false}>
      {#if author === 'tool'}
        <LongText text={answer} />
      {:else if form !== undefined}
        <Value value={form} />
      {:else}
        <Markdown text={answer} />
      {/if}
    </Traced>
  </Authored>
  {@render origin()}
{/if}
{#if form !== undefined}
  <p class="small muted">The schema checks the shape of these values, not whether they are true.</p>
{/if}
{#each notes as note, index (index)}
  <Authored author="host" label={isImported(run.setup) ? 'About the trace' : 'Host notes'}>
    {note}
  </Authored>
{/each}

<VerdictDetails {lane} />
