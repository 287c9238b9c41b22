<script lang="ts">
  import type { ToolSpec } from '../../api/types';
  import Name from '../../kit/values/Name.svelte';

  let { tool }: { tool: ToolSpec } = $props();
</script>

<div>
  <code><Name name={tool.name} /></code>
  <p>{tool.description}</p>
  <details>
    <summary class="small muted">Schema of its arguments</summary>
    <pre>{JSON.stringify(tool.parameters, null, 2)}</pre>
  </details>
</div>

<style>
  div {
    font-size: 0.94rem;
  }

  code {
    font-weight: 600;
  }
</style>
