<script lang="ts">
  import type { Settings } from '../../../api/types';
  import TextField from '../../../kit/parts/TextField.svelte';
  import { limitReached } from '../../story/forks';
  import { isImported } from '../../story/imported';
  import type { ForkForm } from './fork-form.svelte';

  let { form, settings }: { form: ForkForm; settings: Settings } = $props();

  const { run } = $derived(form.point);
  const imported = $derived(isImported(run.setup));
  const { max_passes, token_budget, temperature, seed } = $derived(imported ? settings : run.setup);
</script>

<details open={limitReached(run) !== null}>
  <summary class="small muted">
    Limits and sampling, as {imported ? 'in Setup' : 'the parent had them'} unless filled in
  </summary>
  <div class="fields">
    <TextField
      label="Pass limit"
      placeholder={String(max_passes)}
      bind:value={form.limits.maxPasses}
    />
    <TextField
      label="Token budget"
      placeholder={String(token_budget ?? 'None')}
      bind:value={form.limits.tokenBudget}
    />
    <TextField
      label="Temperature"
      placeholder={String(temperature ?? 'Default')}
      bind:value={form.limits.temperature}
    />
    <TextField label="Seed" placeholder={String(seed ?? 'None')} bind:value={form.limits.seed} />
  </div>
</details>

<style>
  div {
    margin-top: 0.5rem;
  }
</style>
