<!-- tools.py, and beside it the schema of the function at the caret. -->
<script lang="ts">
  import Icon from '../../../kit/parts/Icon.svelte';
  import Select from '../../../kit/parts/Select.svelte';
  import { asOption, freeName } from '../../../kit/text/names';
  import CodeEditor from '../code/CodeEditor.svelte';
  import type { Draft } from '../draft/draft.svelte';
  import Approval from './Approval.svelte';
  import { definitionsIn, nameAt } from './caret';
  import SchemaView from './SchemaView.svelte';
  import SideBySide from './SideBySide.svelte';
  import TryForm from './TryForm.svelte';

  const NEW_TOOL = `(text: str) -> str:
    """Say here what it does. The model reads this.

    Args:
        text: Say here what to pass.
    """
    return text
`;

  let { draft }: { draft: Draft } = $props();
  let caret = $state(1);

  const { python, checker } = $derived(draft);
  const definitions = $derived(definitionsIn(python.text));
  const names = $derived([...new Set(definitions.map((definition) => definition.name))]);
  const name = $derived(nameAt(caret, python.text, checker.functions));
  const sound = $derived(checker.functions.find(({ spec }) => spec.name === name));
  const shown = $derived(sound ?? checker.lastSound.get(name ?? ''));
  // The form keeps what is typed into it for as long as it is about one function.
  const shownName = $derived(shown?.spec.name);

  function goTo(wanted: string) {
    const line = definitionsIn(python.text).find((each) => each.name === wanted)?.line;
    if (line) draft.goTo(python, line);
  }

  function add() {
    const added = freeName('my_tool', names);
    const text = `${python.text.trimEnd()}\n\n\ndef ${added}${NEW_TOOL}`.trimStart();
    draft.write(python, text.includes('\r\n') ? text.replace(/\r?\n/g, '\r\n') : text);
    goTo(added);
  }
</script>

<SideBySide>
  <CodeEditor {draft} file={python} oncaret={(line) => (caret = line)} />
  <div class="line">
    <button class="button slim" onclick={add}><Icon name="plus" />Add a tool</button>
    {#if names.length > 1}
      <Select
        label="Function"
        slim
        options={names.map(asOption)}
        value={name ?? ''}
        onchoose={goTo}
      />
    {/if}
    <span class="small muted">Tab indents. Esc and then Tab leaves.</span>
  </div>

  {#snippet tool()}
    {#if shown}
      <SchemaView
        spec={shown.spec}
        title={shown.is_tool ? undefined : 'No model gets this'}
        isStale={!sound}
      />
      {#if shown.is_tool}
        <Approval {draft} tool={shown.spec.name} />
        {#key shownName}<TryForm {draft} spec={shown.spec} />{/key}
      {:else}
        <p class="small muted">
          Its name begins with an underscore, so it is no tool. It can work out the right answers
          under Cases.
        </p>
      {/if}
    {:else if name?.startsWith('_')}
      <p class="muted"><code>{name}</code> is no tool, since its name begins with an underscore.</p>
    {:else if name}
      <p class="muted"><code>{name}</code> gets its schema once the faults below are fixed.</p>
    {:else}
      <p class="muted">
        A tool is a Python function with typed parameters and a docstring. Add one, and what the
        model gets appears here as you type. It runs in a sandbox, so you need no Python.
      </p>
    {/if}
  {/snippet}
</SideBySide>

<style>
  .line > span {
    margin-left: auto;
  }
</style>
