<!-- A lane for which there is no room, folded to its result. -->
<script lang="ts">
  import Icon from '../../kit/parts/Icon.svelte';
  import { getAhead } from '../state/ahead';
  import type { Lane } from '../state/lane.svelte';
  import { causesAmong, describeFinding } from '../story/findings';
  import { standingOf, tellingCheck } from '../story/verdict';
  import StandingBadge from '../verdict/StandingBadge.svelte';

  interface Props {
    lane: Lane;
    title: string;
    number: number;
    later: boolean;
    /** Set where the row holds all lanes, and a view shows one of them. */
    chosen?: boolean;
    onopen: () => void;
  }

  let { lane, title, number, later, chosen, onopen }: Props = $props();

  const { run } = $derived(lane);
  const causes = $derived(causesAmong(lane.findings).map(describeFinding).join(' '));
  const found = $derived(run.outcome.verdict && tellingCheck(run.outcome.verdict)?.found);
  const standing = $derived(standingOf(run));
  const ahead = getAhead();
  const isAhead = $derived(later && standing.kind !== 'waiting');
</script>

<button class="panel across" title="Open this lane: {title}" aria-pressed={chosen} onclick={onopen}>
  <span class="one-line heavy"><span class="muted">{number}</span> {title}</span>
  {#if !(isAhead && ahead.isHidden)}
    <span class={['result across apart', { greyed: isAhead }]}>
      <b class="one-line heavy">{found}</b>
      {#if causes}<span class="at-end" role="img" aria-label={causes} title={causes}>
          <Icon name="flag" />
        </span>{/if}
      <StandingBadge {standing} />
    </span>
  {/if}
</button>

<style>
  button {
    column-gap: 0.6rem;
    container-type: inline-size;
    flex: 1 1 0;
    flex-wrap: wrap;
    min-width: 0;
    padding: 0.3rem 0.5rem 0.3rem 0.8rem;
    text-align: left;
  }

  button:hover {
    border-color: var(--line-strong);
  }

  [aria-pressed='true'] {
    outline: 2px solid var(--text);
    outline-offset: -1px;
  }

  [aria-pressed='true']:focus-visible {
    outline-offset: 2px;
  }

  /* Without the rule, "Agent" and a result of 1 would read as one name. */
  b:not(:empty) {
    border-left: 1px solid var(--line-strong);
    padding-left: 0.6rem;
  }

  @container (width < 15.5rem) {
    b:not(:empty) {
      border: 0;
      padding: 0;
    }
  }

  .muted {
    margin-right: 0.2em;
  }

  .result {
    flex: 1 1 10.5rem;
    gap: 0.4rem;
    min-width: 0;
  }

  @container (width < 7.8rem) {
    .result {
      display: none;
    }
  }
</style>
