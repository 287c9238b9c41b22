<!-- The tool of a stage, and an expression for each of its arguments. -->
<script lang="ts">
  import type { ToolSpec } from '../../../api/types';
  import { asOption } from '../../../kit/text/names';
  import { fieldsIn } from '../../../run/facts/form';
  import type { Spot } from '../draft/spot';
  import Choice from '../forms/Choice.svelte';
  import Entry from '../forms/Entry.svelte';

  let { stage, tools, values }: { stage: Spot; tools: ToolSpec[]; values: string[] } = $props();

  const parametersOf = (tool: string) =>
    fieldsIn(tools.find(({ name }) => name === tool)?.parameters);

  const given = $derived(stage.at('arguments'));
  const parameters = $derived(parametersOf(stage.at('tool').text));
  // One that the tool does not take is shown too, so that it can be emptied.
  const names = $derived([...new Set([...parameters.map(({ name }) => name), ...given.keys])]);

  /** An argument that it had stays, and a value goes to the parameter of its name. */
  function choose(tool: string) {
    const filled = parametersOf(tool)
      .map(({ name }) => [name, given.at(name).value ?? (values.includes(name) ? name : null)])
      .filter(([, expression]) => expression !== null);
    stage.at('tool').set(tool);
    given.set(Object.fromEntries(filled));
  }
</script>

<Choice
  label="Tool"
  spot={stage.at('tool')}
  options={tools.map(({ name }) => asOption(name))}
  onchoose={choose}
/>
{#if tools.length === 0}<p class="small muted">Write or pick a tool under Tools first.</p>{/if}
{#if typeof given.value === 'string'}
  <Entry label="Arguments" spot={given} code hint="One expression that gives all the arguments." />
{:else if names.length > 0}
  <fieldset class="titled stack">
    <legend class="small">
      <b>Arguments</b>
      <span class="muted">
        Each is a value’s name, or an expression such as <code>price * 2</code> or
        <code>'text'</code>.
      </span>
    </legend>
    <div class="fields wrapping">
      {#each names as name (name)}
        {const parameter = $derived(parameters.find((known) => known.name === name))}
        <Entry
          label={name}
          spot={given.at(name)}
          code
          placeholder={parameter?.fallback}
          hint={parameter?.description}
        />
      {/each}
    </div>
  </fieldset>
{/if}
