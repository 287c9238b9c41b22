<script lang="ts">
  import type { OwnScenario } from '../../../api/types';
  import Dialog from '../../../kit/parts/Dialog.svelte';
  import Icon from '../../../kit/parts/Icon.svelte';
  import Row from '../../../kit/parts/Row.svelte';
  import { getProblems } from '../../../kit/state/context';
  import { count } from '../../../kit/text/format';
  import { placeOf } from '../editor/faults';
  import { getWorkshop } from '../state/workshop.svelte';

  let { scenario }: { scenario: OwnScenario } = $props();

  const workshop = getWorkshop();
  const { attempt } = getProblems();
  let isForgetting = $state(false);

  const { id, folder, faults } = $derived(scenario);
  const title = $derived(scenario.title ?? id);
  const draft = $derived(workshop.drafts.get(id));
  const isUnsaved = $derived(draft?.isStuck || draft?.problem);
</script>

<Row {title}>
  {#snippet tags()}
    {#if faults.length > 0}
      <span class="tag"><Icon name="warning" /> {count(faults.length, 'fault')}</span>
    {/if}
    {#if isUnsaved}<span class="tag solid">Not saved</span>{/if}
  {/snippet}
  <p class="small muted"><code>{folder}</code></p>
  {#if faults[0]}
    <p class="small"><span class="muted">{placeOf(faults[0])}:</span> {faults[0].cause}</p>
  {/if}
  {#snippet actions()}
    <button
      class="button slim quiet muted"
      aria-haspopup="dialog"
      onclick={() => (isForgetting = true)}
    >
      Forget
    </button>
    <button class="button" onclick={() => attempt(() => workshop.open(id))}>Open</button>
    {#if isForgetting}
      <Dialog
        title="Forget “{title}”?"
        action={{ label: 'Forget it', run: () => workshop.forget(id) }}
        onclose={() => (isForgetting = false)}
      >
        <p>
          Its files stay in <code>{folder}</code>, and its runs stay in the Library. Add the folder
          again to get it back.
        </p>
      </Dialog>
    {/if}
  {/snippet}
</Row>
