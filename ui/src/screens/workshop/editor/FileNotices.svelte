<!-- What keeps the text from the disk, and what became of a conflict. -->
<script lang="ts">
  import type { Problem } from '../../../api/types';
  import ProblemNote from '../../../kit/parts/ProblemNote.svelte';
  import { getHost, getProblems } from '../../../kit/state/context';
  import type { Draft } from '../draft/draft.svelte';
  import type { DraftFile } from '../draft/file.svelte';
  import ConflictDialog from './ConflictDialog.svelte';

  let { draft }: { draft: Draft } = $props();

  const host = getHost();
  const { attempt } = getProblems();
  let comparing = $state.raw<DraftFile | null>(null);

  const saveCopy = ({ name, text }: DraftFile) => attempt(() => host.saveFile(name, text));

  function conflictIn({ name, conflict }: DraftFile): Problem {
    const cause = conflict
      ? `${name} was changed in another editor, and here too.`
      : `${name} has been emptied or deleted on disk.`;
    return { cause, remedy: 'Your text is kept here, and is not saved until you choose.' };
  }

  function failureOf({ name }: DraftFile, { cause, remedy }: Problem): Problem {
    return {
      cause: `${name} is not saved. ${cause}`,
      remedy: `${remedy} Your text is kept here, and is saved as soon as that works.`,
    };
  }
</script>

{#snippet notice(problem: Problem, actions: Record<string, () => void>)}
  <div class="notice line callout" role="alert">
    <div><ProblemNote {problem} /></div>
    {#each Object.entries(actions) as [label, onclick] (label)}
      <button class="button slim" {onclick}>{label}</button>
    {/each}
  </div>
{/snippet}

{#each draft.files as file (file.name)}
  {#if file.conflict !== null}
    {@render notice(conflictIn(file), {
      'Save a copy': () => saveCopy(file),
      'Compare and choose': () => (comparing = file),
    })}
  {:else if file.problem}
    {@render notice(failureOf(file, file.problem), { 'Save a copy': () => saveCopy(file) })}
  {/if}
  {#if file.backup}
    <p class="line small" role="status">
      <span>
        The other version is kept as <code>{file.backup}</code>, in the scenario’s folder.
      </span>
      <button class="link" onclick={() => (file.backup = null)}>Dismiss</button>
    </p>
  {/if}
{/each}
{#if draft.problem && !draft.isStuck}
  {@render notice(draft.problem, {
    'Save scenario.toml elsewhere': () => saveCopy(draft.toml),
    'Save tools.py elsewhere': () => saveCopy(draft.python),
  })}
{/if}
{#if draft.forms.problem}
  {@render notice(draft.forms.problem, { 'Drop the change': () => draft.forms.discard() })}
{/if}

{#if comparing}
  <ConflictDialog {draft} file={comparing} onclose={() => (comparing = null)} />
{/if}

<style>
  .notice {
    background: var(--surface);
    padding: 0.45rem 0.5rem 0.45rem 0.85rem;
  }

  .notice > div {
    flex: 1 1 20rem;
  }
</style>
