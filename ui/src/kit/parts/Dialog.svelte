<!-- A modal dialog that is open for as long as it is rendered. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { toProblem } from '../../api/problem';
  import type { Problem } from '../../api/types';
  import type { Kept } from '../state/drafts.svelte';
  import { isDialogOpen } from './dialogs';
  import ProblemNote from './ProblemNote.svelte';

  interface Props {
    title: string;
    subtitle?: string;
    /** The dialog closes when `run` succeeds, and shows the problem when it does not. */
    action?: { label: string; run: () => Promise<void> };
    /** The label of the button that only closes it. */
    dismiss?: string;
    /** What is typed in it. The action and Cancel discard it, and any other way out keeps it. */
    kept?: Omit<Kept<unknown>, 'form'>;
    /** For content that needs the room, such as code. */
    wide?: boolean;
    /** For content that changes in height. Its top then holds still. */
    steady?: boolean;
    onclose: () => void;
    children: Snippet;
  }

  let {
    title,
    subtitle,
    action,
    dismiss = action ? 'Cancel' : 'Close',
    kept,
    wide = false,
    steady = false,
    onclose,
    children,
  }: Props = $props();
  let dialog: HTMLDialogElement;
  let problem = $state.raw<Problem | null>(null);
  let busy = false;

  $effect(() => {
    dialog.showModal();
    // A text area that comes first keeps the focus, so that a paste lands in it.
    if (document.activeElement instanceof HTMLTextAreaElement) return;
    dialog.querySelector<HTMLElement>('input:checked')?.focus();
  });

  // A `:has` on the body would do this too, but is checked again at every step of a run.
  $effect(() => {
    document.body.classList.add('under-dialog');
    return () =>
      queueMicrotask(() => document.body.classList.toggle('under-dialog', isDialogOpen()));
  });

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    // A second click must not do it twice.
    if (busy) return;
    busy = true;
    // The action may take the dialog away, and its props with it.
    const draft = kept;
    try {
      await action?.run();
      draft?.discard();
      dialog?.close();
    } catch (thrown) {
      problem = toProblem(thrown);
    }
    busy = false;
  }

  function cancel() {
    kept?.discard();
    dialog.close();
  }
</script>

<dialog class={['panel', { wide, steady }]} aria-label={title} bind:this={dialog} {onclose}>
  <form class="stack" onsubmit={submit}>
    <header>
      <h2>{title}</h2>
      {#if subtitle}<p class="muted">{subtitle}</p>{/if}
      {#if kept?.isRestored}
        <p class="small"><b>Your unsaved changes are still here.</b> {dismiss} discards them.</p>
      {/if}
    </header>
    {@render children()}
    <footer>
      {#if problem}<div role="alert"><ProblemNote {problem} boxed /></div>{/if}
      <button type="button" class="button" onclick={cancel}>
        {dismiss}
      </button>
      {#if action}<button class="button primary">{action.label}</button>{/if}
    </footer>
  </form>
</dialog>

<style>
  dialog {
    box-shadow: var(--shadow);
    color: inherit;
    margin: auto;
    padding: 1.5rem;
    scroll-padding-bottom: 5rem;
    width: 43rem;
  }

  .wide {
    width: 64rem;
  }

  .steady {
    margin-top: 6vh;
    max-height: 90vh;
  }

  dialog::backdrop {
    background: rgb(12 14 20 / 0.5);
  }

  form {
    gap: 1rem;
  }

  h2 {
    font-size: 1.3rem;
  }

  /* It stays in view under a long form, and so does the reason why that was refused. */
  footer {
    background: var(--surface);
    bottom: -1.5rem;
    display: flex;
    flex-wrap: wrap;
    gap: 0.5rem;
    justify-content: end;
    margin: -0.5rem -1.5rem -1.5rem;
    padding: 0.5rem 1.5rem 1.5rem;
    position: sticky;
  }

  [role='alert'] {
    flex-basis: 100%;
    margin-bottom: 0.5rem;
  }
</style>
