<!-- The findings that explain a verdict, each with what to do about it. -->
<script lang="ts">
  import type { Finding } from '../../api/types';
  import Icon from '../../kit/parts/Icon.svelte';
  import { causesAmong, describeFinding } from '../story/findings';

  let { findings }: { findings: Finding[] } = $props();
</script>

{#each causesAmong(findings) as finding, index (index)}
  <div class="small well" role="note">
    <b class="bold"><Icon name="flag" /> {describeFinding(finding)}</b>
    {finding.remedy}
  </div>
{/each}

<style>
  div {
    line-height: 1.3;
    margin-top: 0.3rem;
    padding: 0.3rem 0.5rem;
  }
</style>
