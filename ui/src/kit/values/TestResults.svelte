<script lang="ts">
  import Icon from '../parts/Icon.svelte';
  import { number } from '../text/format';
  import Name from './Name.svelte';
  import type { TestReport } from './results';

  let { report, brief }: { report: TestReport; brief: boolean } = $props();

  const tests = $derived(brief ? report.tests.filter(({ error }) => error !== null) : report.tests);
</script>

<p><b class="bold">{number(report.passed)} passed, {number(report.failed)} failed</b></p>
<ul class="rows small" aria-label="Tests">
  {#each tests as { name, error }, index (index)}
    <li>
      <span role="img" aria-label={error === null ? 'passed' : 'failed'}>
        <Icon name={error === null ? 'check' : 'cross'} />
      </span>
      <div>
        <code><Name {name} /></code>
        {#if error && !brief}<pre class="muted">{error}</pre>{/if}
      </div>
    </li>
  {/each}
</ul>

<style>
  li {
    display: flex;
    gap: 0.3em;
  }

  code {
    font-size: 0.96em;
  }
</style>
