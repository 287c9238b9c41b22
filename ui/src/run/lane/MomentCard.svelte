<script lang="ts">
  import Authored from '../../kit/parts/Authored.svelte';
  import MomentBody from '../moment/MomentBody.svelte';
  import NoteText from '../notes/NoteText.svelte';
  import { notePathOf } from '../notes/path';
  import Excerpt from '../origin/Excerpt.svelte';
  import type { Match } from '../origin/matches';
  import Traced from '../origin/Traced.svelte';
  import { getViewer } from '../state/context';
  import type { Lane } from '../state/lane.svelte';
  import { authorOf, hasFailed, type Moment } from '../story/moments';
  import { narrate } from '../story/words/narrate';
  import { isForm } from '../story/words/user';
  import { gistOf } from './gist';
  import { tagOf } from './tag';

  interface Props {
    moment: Moment;
    lane: Lane;
    /** Whether this lane stands at this moment. */
    current: boolean;
    /** Whether this lane is the one in the inspector. */
    chosen: boolean;
    /** Where it holds the number that the user has asked about. */
    match?: Match;
    onfollow: (position: number) => void;
  }

  let { moment, lane, current, chosen, match, onfollow }: Props = $props();
  const viewer = getViewer();

  const author = $derived(authorOf(moment));
  const { label } = $derived(narrate(moment, lane.run));
  const gist = $derived(gistOf(moment, lane.run));
  const notePath = $derived(notePathOf(moment));
  const note = $derived(notePath !== null && lane.notes.get(notePath));
  const saidElsewhere = $derived(
    (moment.kind === 'prompt' && !isForm(lane.run.setup)) ||
      (moment.kind === 'end' && viewer.sharedProblem !== null),
  );
</script>

<div class={['card', { current, chosen, lit: match }]} data-author={author}>
  <Authored
    {author}
    {label}
    gist={match ? undefined : gist}
    failed={hasFailed(moment)}
    tag={tagOf(moment)}
  >
    {#if !saidElsewhere}
      <Traced {lane} {moment} onCard><MomentBody {moment} {lane} {onfollow} brief /></Traced>
    {/if}
    {#if match}<Excerpt {match} />{/if}
    {#if note}<NoteText text={note} brief />{/if}
  </Authored>
</div>

<style>
  .card {
    border-radius: var(--radius);
  }

  .card:hover,
  .lit {
    outline: 1px solid var(--author);
    outline-offset: -1px;
  }

  .card.current.chosen {
    outline: 2.5px solid var(--author);
    outline-offset: -1px;
  }
</style>
