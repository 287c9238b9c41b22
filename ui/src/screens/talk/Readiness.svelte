<!-- Warms the model up, and names whatever would need the network. -->
<script lang="ts">
  import type { Readiness, ReadinessCheck } from '../../api/types';
  import { getTalk } from '../../features/talk/talk.svelte';
  import Icon, { type IconName } from '../../kit/parts/Icon.svelte';
  import TaskStatus from '../../kit/parts/TaskStatus.svelte';
  import { getCall, getOverview } from '../../kit/state/context';
  import { Task } from '../../kit/state/task.svelte';
  import { list } from '../../kit/text/format';
  import { modelName } from '../../run/settings/address';
  import { modelsInUse } from '../../run/settings/shortlist';
  import { getLineup, getQuestion } from '../../run/state/context';

  const STATES: Record<Readiness, { icon: IconName; words: string }> = {
    ready: { icon: 'check', words: 'Ready' },
    'needs-network': { icon: 'globe', words: 'Needs the network' },
    broken: { icon: 'warning', words: 'Does not work' },
  };

  const call = getCall();
  const lineup = getLineup();
  const question = getQuestion();
  const talk = getTalk();
  const overview = $derived(getOverview());

  const check = new Task<ReadinessCheck[]>();
  const { scenario } = $derived(question);
  const settings = $derived(lineup.settings ?? overview.settings);

  const run = () =>
    check.run(() => call({ command: 'check_readiness', scenario: scenario?.id ?? '', settings }));

  function nameOf({ subject }: ReadinessCheck): string {
    const isModel = modelsInUse(settings).some(({ spec }) => spec === subject);
    return isModel ? modelName(subject, overview) : subject;
  }

  function summaryOf(checks: ReadinessCheck[]): string {
    const faults = (['broken', 'needs-network'] as const).flatMap((state) => {
      const names = checks.filter((each) => each.state === state).map(nameOf);
      return names.length > 0 ? `${STATES[state].words}: ${list(names)}.` : [];
    });
    return faults.join(' ') || 'Everything works with the network down.';
  }

  // A result holds only for what was checked.
  const checked = $derived(
    JSON.stringify([settings, talk.rehearsals, talk.items.map(({ subject }) => subject)]),
  );
  $effect(() => {
    void checked;
    return () => check.reset();
  });
</script>

<section class="stack" aria-label="Readiness">
  <h2>Readiness</h2>
  <p class="small muted">
    Loads the model, warms it up on “{scenario?.title}”, and opens the running order. It contacts
    nothing beyond this computer.
  </p>
  <p><button class="button" onclick={() => check.busy || run()}>Check readiness</button></p>
  <TaskStatus task={check} doing="Loading the model and warming it up" />
  <div role="status">
    {#if check.value && !check.busy}
      <div class="panel stack">
        <strong class="bold">{summaryOf(check.value)}</strong>
        <ul class="rows stack">
          {#each check.value as each, index (index)}
            {const { icon, words } = $derived(STATES[each.state])}
            <li>
              <span role="img" aria-label={words} title={words}><Icon name={icon} /></span>
              <p class="small">
                <b class="bold">{nameOf(each)}</b> <span class="muted">{each.detail}</span>
              </p>
            </li>
          {/each}
        </ul>
      </div>
    {/if}
  </div>
</section>

<style>
  [role='status']:empty {
    margin-top: -0.5rem;
  }

  .panel {
    padding: 0.85rem 1rem;
  }

  b {
    display: block;
  }

  li {
    display: flex;
    gap: 0.6rem;
  }
</style>
