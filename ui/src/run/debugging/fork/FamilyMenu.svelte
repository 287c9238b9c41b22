<script lang="ts">
  import type { Run } from '../../../api/types';
  import Icon from '../../../kit/parts/Icon.svelte';
  import IconButton from '../../../kit/parts/IconButton.svelte';
  import Menu from '../../../kit/parts/Menu.svelte';
  import { getHost, getOverview, getProblems } from '../../../kit/state/context';
  import { getDiffs, getNavigator } from '../../state/context';
  import { describeFork } from '../../story/forks';
  import { standingOf, tellingCheck } from '../../story/verdict';
  import StandingBadge from '../../verdict/StandingBadge.svelte';
  import { treeOf } from './family';

  const DEEPEST_INDENT = 6;

  interface Props {
    /** The one on screen. */
    run: Run;
    family: Run[];
    label: string;
    edge: 'left' | 'right';
  }

  let { run, family, label, edge }: Props = $props();

  const diffs = getDiffs();
  const navigator = getNavigator();
  const { attempt } = getProblems();
  const { isReadOnly } = getHost();
  const overview = $derived(getOverview());
  let open = $state(false);

  function show(relative: Run) {
    open = false;
    void attempt(() => navigator.showRun(relative));
  }

  /** The older run goes on the left. */
  function diffWith(relative: Run) {
    const isOlder = family.indexOf(relative) < family.findIndex(({ id }) => id === run.id);
    if (isOlder) diffs.show(relative.id, run.id);
    else diffs.show(run.id, relative.id);
  }
</script>

<Menu icon="fork" {label} {edge} wide bind:open>
  <ul class="rows">
    {#each treeOf(family) as { run: relative, depth } (relative.id)}
      {const isHere = $derived(relative.id === run.id)}
      {const { outcome, setup } = $derived(isHere ? run : relative)}
      {const title = $derived(describeFork(setup, overview) ?? 'The original run')}
      <li
        class="across"
        aria-level={depth + 1}
        aria-current={isHere}
        style:--depth={Math.min(depth, DEEPEST_INDENT)}
      >
        {#if depth > 0}<span class="muted"><Icon name="follow" /></span>{/if}
        <button class="title" onclick={() => show(relative)}>{title}</button>
        <b class="one-line">{outcome.verdict && tellingCheck(outcome.verdict)?.found}</b>
        <StandingBadge standing={standingOf(isHere ? run : relative)} />
        <span class="diff">
          {#if !isHere && !isReadOnly}
            <IconButton icon="diff" label="Diff with: {title}" onclick={() => diffWith(relative)} />
          {/if}
        </span>
      </li>
    {/each}
  </ul>
</Menu>

<style>
  li {
    border-radius: var(--radius);
    gap: 0.5rem;
    min-height: 2.4rem;
    padding-left: calc(0.6rem + max(0, var(--depth) - 1) * 1.5rem);
  }

  [aria-current='true'] {
    background: var(--well);
    font-weight: 620;
  }

  .title {
    flex: 1;
    margin-right: 1rem;
    text-align: left;
  }

  .title:hover {
    text-decoration: underline;
    text-underline-offset: 0.2em;
  }

  b {
    font-weight: 620;
    max-width: 8rem;
  }

  .diff {
    flex: none;
    width: 2.4rem;
  }
</style>
