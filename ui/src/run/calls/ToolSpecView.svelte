<script lang="ts">
  import type { ToolSpec } from '../../api/types';
  import Name from '../../kit/values/Name.svelte';

  let { tool }: { tool: ToolSpec } = $props();
</script>

<div class="smallish">
  <code class="semibold"><Name name={tool.name} /></code>
  <p>{tool.description}</p>
  <details>
    <summary class="small muted">Schema of its arguments</summary>
    <pre>{JSON.stringify(tool.parameters, null, 2)}</pre>
  </details>
</div>
