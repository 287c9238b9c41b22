<!-- A call of a tool that only a trace knows. The user stands in for it. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Edit } from '../../../api/types';
  import TextArea from '../../../kit/parts/TextArea.svelte';
  import { keepForm } from '../../../kit/state/drafts.svelte';
  import CallText from '../../../kit/values/CallText.svelte';
  import type { ToolStep } from '../../story/steps';
  import WaitingRow from './WaitingRow.svelte';

  interface Props {
    /** Its run and step, under which what is typed is kept. */
    id: string;
    step: ToolStep;
    answer: (edit: Edit) => Promise<void>;
  }

  let { id, step, answer }: Props = $props();
  const { form } = untrack(() => keepForm(`result ${id}`, { text: '' }));
  let sending = $state(false);

  async function send(edit: Edit) {
    sending = true;
    await answer(edit);
    sending = false;
  }
</script>

<!-- A result goes as text, even if it is JSON, so the model gets exactly what was typed. -->
<WaitingRow
  icon="person"
  heading="Stand in for the tool"
  onsubmit={() => send({ kind: 'result', value: form.text })}
>
  <CallText name={step.name} given={step.action.arguments} brief folded={false} />
  {#snippet controls()}
    <div>
      <TextArea
        label="Result of {step.name}"
        placeholder="What it returns"
        bare
        code
        bind:value={form.text}
      />
    </div>
    <span class="line">
      <button class="button slim primary" title="Ctrl+Enter" disabled={sending}>
        Send the result
      </button>
      <button
        type="button"
        class="button slim"
        disabled={sending || !form.text.trim()}
        onclick={() => send({ kind: 'error', message: form.text })}
      >
        Send as an error
      </button>
    </span>
  {/snippet}
</WaitingRow>

<style>
  div {
    flex: 1 1 100%;
    margin-top: -0.2rem;
    min-width: 0;
  }

  span {
    gap: 0.35rem;
    margin: 0.3rem 0 0 auto;
  }
</style>
