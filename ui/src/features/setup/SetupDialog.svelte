<!-- How the next comparison is run. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import Dialog from '../../kit/parts/Dialog.svelte';
  import TextField from '../../kit/parts/TextField.svelte';
  import { getCatalog, getOverview, getRouter } from '../../kit/state/context';
  import ModelSelect from '../../run/models/ModelSelect.svelte';
  import { knownModels } from '../../run/settings/shortlist';
  import { defaultTemperature } from '../../run/settings/temperature';
  import { whereabouts } from '../../run/settings/whereabouts';
  import { getLineup } from '../../run/state/context';
  import LaneFields from './LaneFields.svelte';
  import { toSettings } from './settings-form';
  import { keepSetup } from './setup-draft';

  let { onclose }: { onclose: () => void } = $props();

  const catalog = getCatalog();
  const lineup = getLineup();
  const router = getRouter();
  const overview = $derived(getOverview());
  const upcoming = $derived({ ...overview, settings: lineup.settings ?? overview.settings });
  const kept = untrack(() => keepSetup(upcoming.settings));
  const form = $state(kept.form);

  function run() {
    const settings = toSettings($state.snapshot(form), overview.settings);
    // Lanes that were only borrowed must not replace the saved ones unless they are changed.
    return JSON.stringify(settings.lanes) === JSON.stringify(upcoming.settings.lanes)
      ? catalog.changeSettings((now) => ({ ...settings, lanes: now.settings.lanes }))
      : lineup.save(settings.lanes, settings);
  }

  function goToModels() {
    router.show('models');
    onclose();
  }
</script>

<Dialog title="Set up the next run" action={{ label: 'Save', run }} {kept} {onclose}>
  <div class="stack">
    <ModelSelect value={form.model} onchoose={(model) => (form.model = model ?? form.model)} />
    <p class="line small muted apart">
      {whereabouts(form.model, overview)}
      <button type="button" class="link" onclick={goToModels}>Add a model or a key</button>
    </p>
  </div>

  <div class="grid">
    <TextField
      label="Temperature"
      placeholder={String(defaultTemperature(form.model.spec) ?? 'Default')}
      bind:value={form.temperature}
    />
    <TextField label="Seed" placeholder="None" bind:value={form.seed} />
    <TextField label="Pass limit" bind:value={form.maxPasses} />
    <TextField label="Token budget per lane" placeholder="None" bind:value={form.tokenBudget} />
    <TextField label="Retries" bind:value={form.retries} />
    <TextField label="Timeout in seconds" bind:value={form.timeoutSeconds} />
    <TextField
      label="Trimmed memory in tokens"
      placeholder="What the context fits"
      bind:value={form.memoryTokens}
    />
    <p class="about-memory small muted">
      How much of the earlier turns a lane with trimmed memory keeps.
    </p>
  </div>

  <label class="choice">
    <input type="checkbox" bind:checked={form.probabilities} />
    <span>
      Ask servers for token probabilities.
      <span class="small muted">Not all give them. A local model always does.</span>
    </span>
  </label>

  <LaneFields models={knownModels(upcoming)} bind:lanes={form.lanes} />
</Dialog>

<style>
  .about-memory {
    grid-column: span 2;
    padding-bottom: 0.6rem;
  }

  .grid {
    align-items: end;
    display: grid;
    gap: var(--gap);
    grid-template-columns: repeat(3, minmax(0, 1fr));
  }
</style>
