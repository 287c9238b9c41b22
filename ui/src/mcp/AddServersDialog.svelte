<script lang="ts">
  import Dialog from '../parts/Dialog.svelte';
  import TextArea from '../parts/TextArea.svelte';

  const EXAMPLE = `{
  "mcpServers": {
    "notes": { "command": "node", "args": ["/path/to/server.js"] },
    "shop": { "url": "https://example.com/mcp" }
  }
}`;

  let { add, onclose }: { add: (json: string) => Promise<void>; onclose: () => void } = $props();
  let json = $state('');
</script>

<Dialog
  title="Add MCP servers"
  subtitle="Paste the mcpServers JSON from a server’s instructions, or from another app."
  action={{ label: 'Add', run: () => add(json) }}
  {onclose}
>
  <TextArea label="The servers’ JSON" bare code rows={8} placeholder={EXAMPLE} bind:value={json} />
  <p class="small muted">This starts nothing. You see each command or address first.</p>
</Dialog>
