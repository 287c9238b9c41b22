<script lang="ts">
  import { untrack } from 'svelte';
  import type { GoOn, ModelCall, Step } from '../../api/types';
  import TaskStatus from '../../kit/parts/TaskStatus.svelte';
  import { keepEditor } from '../../kit/state/drafts.svelte';
  import { Task } from '../../kit/state/task.svelte';
  import { offerOf } from '../../run/debugging/edit/offer';
  import { ReplyDraft } from '../../run/debugging/edit/reply-draft.svelte';
  import ReplyEditor from '../../run/debugging/edit/ReplyEditor.svelte';
  import HostNotes from '../../run/moment/HostNotes.svelte';
  import { getPauses } from '../../run/state/context';
  import type { Request } from '../../run/state/seat.svelte';
  import HandOverDialog from './HandOverDialog.svelte';

  let { request, call }: { request: Request; call: ModelCall } = $props();

  const pauses = getPauses();
  let handingOver = $state(false);
  /** It stays on screen while a model that takes over is got ready. */
  let answered = $state.raw<Step | null>(null);

  const { form: draft, discard } = untrack(() => {
    const { id, setup } = request.lane.run;
    return keepEditor(
      `seat ${id} ${request.step.path}`,
      () => new ReplyDraft(offerOf(call, setup)),
    );
  });
  const sending = new Task<void>();
  const isBusy = $derived(sending.busy || answered === request.step);

  async function goOn(order: Partial<GoOn>) {
    const { lane, step } = request;
    await pauses.goOn(lane, request, order);
    discard();
    answered = step;
  }

  function send(event: SubmitEvent) {
    event.preventDefault();
    if (!isBusy) void sending.run(async () => goOn({ edit: draft.read() }));
  }

  function focusFirstField(form: HTMLElement) {
    form.querySelector<HTMLElement>('textarea, input, select')?.focus({ preventScroll: true });
  }
</script>

<form class="panel downward" aria-label="Your reply" onsubmit={send} {@attach focusFirstField}>
  <h2>Your reply</h2>
  <div class="stack body">
    <HostNotes notes={request.step.notes} brief={false} />
    <ReplyEditor {draft} />
  </div>
  <footer class="stack">
    <TaskStatus task={sending} />
    <div class="line apart">
      <button
        type="button"
        class="button"
        aria-haspopup="dialog"
        disabled={isBusy}
        onclick={() => (handingOver = true)}
      >
        Let a model take over
      </button>
      <button class="button primary" title="Ctrl+Enter" aria-disabled={isBusy}>Send reply</button>
    </div>
  </footer>
</form>

{#if handingOver}
  <HandOverDialog handOver={(model) => goOn({ model })} onclose={() => (handingOver = false)} />
{/if}

<style>
  form {
    align-self: start;
    max-height: 100%;
  }

  h2 {
    padding: 0.8rem 1rem 0.4rem;
  }

  .body {
    overflow-y: auto;
    padding: 0.2rem 1rem 1rem;
  }

  footer {
    border-top: 1px solid var(--line);
    padding: 0.6rem 1rem;
  }
</style>
