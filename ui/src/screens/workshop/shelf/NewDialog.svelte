<script lang="ts">
  import { refuse } from '../../../api/problem';
  import { scenarioOptions } from '../../../features/setup/scenario-options';
  import Dialog from '../../../kit/parts/Dialog.svelte';
  import FolderField from '../../../kit/parts/FolderField.svelte';
  import Select from '../../../kit/parts/Select.svelte';
  import TextField from '../../../kit/parts/TextField.svelte';
  import { getOverview } from '../../../kit/state/context';
  import { keepForm } from '../../../kit/state/drafts.svelte';
  import { getWorkshop } from '../state/workshop.svelte';

  const STARTER = { id: '', title: 'The starter' };

  let { usualParent, onclose }: { usualParent: string; onclose: () => void } = $props();

  const workshop = getWorkshop();
  const overview = $derived(getOverview());
  const kept = keepForm('new scenario', { name: '', copyOf: STARTER.id, parent: '' });
  const { form } = kept;

  const copies = $derived(
    scenarioOptions(overview.scenarios).map((each) => ({
      ...each,
      title: `A copy of ${each.title}`,
    })),
  );
  const summary = $derived(
    overview.scenarios.find(({ id }) => id === form.copyOf)?.summary ??
      'A small scenario that works, with two tools, three lanes and three cases.',
  );

  async function create() {
    const { name, parent, copyOf } = form;
    if (!name.trim()) refuse('The scenario has no name.', 'Give it one, such as “shipping”.');
    await workshop.create(name.trim(), parent.trim() || null, copyOf || null);
    workshop.isCreating = false;
  }
</script>

<Dialog
  title="New scenario"
  subtitle="A scenario is a folder with two text files, scenario.toml and tools.py."
  action={{ label: 'Create', run: create }}
  {kept}
  {onclose}
>
  <TextField label="Name" placeholder="shipping" bind:value={form.name} />
  <div class="stack">
    <Select label="Start from" inForm options={[STARTER, ...copies]} bind:value={form.copyOf} />
    <p class="small muted">{summary}</p>
  </div>
  <FolderField label="Put its folder in" placeholder={usualParent} bind:value={form.parent} />
</Dialog>
