<script lang="ts">
  import type { FollowUpInfo, Memory } from '../../../api/types';
  import Icon from '../../../kit/parts/Icon.svelte';
  import Select from '../../../kit/parts/Select.svelte';
  import FactsButton from '../../../run/facts/FactsButton.svelte';
  import { isBlank, type FormField } from '../../../run/facts/form';
  import { getRunner, getViewer } from '../../../run/state/context';
  import { followUpFormOf } from '../../../run/state/follow-up.svelte';
  import { sharedMemory } from '../../../run/story/turns';

  const MEMORIES: { id: Memory; title: string }[] = [
    { id: 'full', title: 'Full memory' },
    { id: 'trimmed', title: 'Trimmed memory' },
    { id: 'off', title: 'Memory off' },
  ];
  const EACH_ITS_OWN = { id: 'own', title: 'Memory by lane' } as const;

  interface Props {
    fields: FormField[];
    suggestion: FollowUpInfo | undefined;
    /** Whether the user has edited the question, so that the case's facts no longer hold. */
    wasEdited: boolean;
  }

  let { fields, suggestion, wasEdited }: Props = $props();

  const runner = getRunner();
  const viewer = getViewer();
  const form = $derived(followUpFormOf(viewer.comparison?.id));
  const memory = $derived(sharedMemory(viewer.latest.map(({ run }) => run.setup)));

  function submit(event: SubmitEvent) {
    event.preventDefault();
    void runner.followUp(() => form.typed(fields, suggestion));
  }
</script>

<form class="line" onsubmit={submit}>
  <input
    class="field"
    aria-label="Follow-up"
    placeholder="Ask every lane a follow-up"
    autocomplete="off"
    bind:value={form.text}
    onchange={() => form.facts.settle()}
    onkeydown={({ key, currentTarget }) => key === 'Escape' && currentTarget.blur()}
  />
  {#if suggestion && !form.text}
    <button
      type="button"
      class="button slim suggestion"
      data-author="you"
      title="Ask this follow-up of the case{wasEdited
        ? ', with no verdict where you edited the question'
        : ''}: {suggestion.prompt}"
      onclick={({ detail }) => detail < 2 && runner.followUp(() => form.suggested(suggestion))}
    >
      <Icon name="follow" /><span class="one-line">{suggestion.prompt}</span>
    </button>
  {/if}
  {#if fields.length > 0}
    <FactsButton
      label={isBlank(form.facts.draft) ? 'Add facts' : 'With facts'}
      bind:open={form.formOpen}
    />
  {/if}
  <Select
    label="Memory"
    slim
    options={memory ? MEMORIES : [EACH_ITS_OWN, ...MEMORIES]}
    value={form.memory ?? memory ?? EACH_ITS_OWN.id}
    onchoose={(id) => (form.memory = id === EACH_ITS_OWN.id ? null : id)}
  />
  <button class="button slim primary" disabled={!form.text.trim()}>Follow up</button>
</form>

<style>
  form {
    column-gap: 0.35rem;
    flex: 1 1 36rem;
    min-width: 0;
  }

  input,
  .button {
    min-height: 2rem;
  }

  input {
    flex: 1 1 12rem;
    min-width: 0;
    padding-block: 0;
  }

  /* It takes the room that is left, up to what its words need. */
  .suggestion {
    background: var(--tint);
    flex: 3 1 8rem;
    max-width: max-content;
    min-width: 0;
  }

  .suggestion:hover {
    border-color: var(--author);
  }
</style>
