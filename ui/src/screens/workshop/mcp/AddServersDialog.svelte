<script lang="ts">
  import Dialog from '../../../kit/parts/Dialog.svelte';
  import TextArea from '../../../kit/parts/TextArea.svelte';
  import { keepForm } from '../../../kit/state/drafts.svelte';

  const EXAMPLE = `{
  "mcpServers": {
    "notes": { "command": "node", "args": ["/path/to/server.js"] },
    "shop": { "url": "https://example.com/mcp" }
  }
}`;

  let { add, onclose }: { add: (json: string) => Promise<void>; onclose: () => void } = $props();
  const kept = keepForm('MCP servers', { json: '' });
  const { form } = kept;
</script>

<Dialog
  title="Add MCP servers"
  subtitle="Paste the mcpServers JSON from a server’s instructions, or from another "
  action={{ label: 'Add', run: () => add(form.json) }}
  {kept}
  {onclose}
>
  <TextArea
    label="The servers’ JSON"
    bare
    code
    rows={8}
    placeholder={EXAMPLE}
    bind:value={form.json}
  />
  <p class="small muted">This starts nothing. You see each command or address first.</p>
</Dialog>
