<script lang="ts">
  import type { ToolSpec } from '../../api/types';

  let { tool }: { tool: ToolSpec } = $props();
</script>

<div>
  <code>{tool.name}</code>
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
