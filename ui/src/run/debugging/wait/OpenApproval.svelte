<!-- A tool call that the host holds back until the user allows, edits or denies it. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Decision, JsonValue, ToolSpec } from '../../../api/types';
  import { onDemand } from '../../../kit/parts/on-demand.svelte';
  import { getProblems } from '../../../kit/state/context';
  import { keepForm } from '../../../kit/state/drafts.svelte';
  import CallText from '../../../kit/values/CallText.svelte';
  import { decisionFor } from './edit-call';
  import WaitingRow from './WaitingRow.svelte';

  const EditCallDialog = onDemand(() => import('./EditCallDialog.svelte'));

  interface Props {
    /** Its run and step, under which what is typed is kept. */
    id: string;
    title: string;
    tool: string;
    given: JsonValue;
    /** What the host warns of. */
    notes: string[];
    /** The MCP server that the call would go to. */
    server: string | null;
    spec: ToolSpec | undefined;
    /** Rejects with a Problem. */
    decide: (decision: Decision) => Promise<void>;
  }

  let { id, title, tool, given, notes, server, spec, decide }: Props = $props();
  const { attempt } = getProblems();
  const { form } = untrack(() => keepForm(`denial ${id}`, { reason: '' }));
  let editing = $state(false);
  let sending = $state(false);

  async function send(decision: Decision) {
    sending = true;
    await attempt(() => decide(decision));
    sending = false;
  }
</script>

<!-- Deny is the form's submit button, so that Enter after a reason never allows the call. -->
<WaitingRow
  icon="shield"
  heading="{title} needs your approval"
  {notes}
  onsubmit={() => send({ decision: 'deny', reason: form.reason.trim() || null })}
>
  <CallText name={tool} {given} brief />
  {#if server !== null}<span class="small">on the MCP server “{server}”</span>{/if}
  {#snippet controls()}
    <button
      type="button"
      class="button primary"
      disabled={sending}
      onclick={() => send({ decision: 'allow' })}
    >
      Allow
    </button>
    <button type="button" class="button" disabled={sending} onclick={() => (editing = true)}>
      Edit
    </button>
    <input
      class="field"
      aria-label="Reason to deny"
      placeholder="Reason, if any"
      autocomplete="off"
      bind:value={form.reason}
    />
    <button class="button" disabled={sending}>Deny</button>
  {/snippet}
</WaitingRow>

{#if editing}
  <EditCallDialog
    {id}
    {tool}
    {given}
    {spec}
    allow={(edited) => decide(decisionFor(given, edited))}
    onclose={() => (editing = false)}
  />
{/if}
