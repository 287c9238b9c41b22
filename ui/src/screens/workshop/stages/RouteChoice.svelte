<!-- The field that a route goes by. Each of its choices needs a stage of that name. -->
<script lang="ts">
  import { asOption } from '../../../kit/text/names';
  import type { Spot } from '../draft/spot';
  import Choice from '../forms/Choice.svelte';
  import { everyStage, newStage } from './kinds';

  let { stage, earlier }: { stage: Spot; earlier: Spot[] } = $props();

  const candidates = $derived(
    everyStage(earlier)
      .map((each) => each.at('fields'))
      .flatMap((fields) =>
        fields.keys.map((name) => ({ name, choices: fields.at(name, 'enum').names })),
      )
      .filter(({ choices }) => choices.length > 0),
  );

  function choose(field: string) {
    const routes = stage.at('routes');
    const taken = routes.items.map((route) => route.at('name').text);
    const choices = candidates.findLast(({ name }) => name === field)?.choices ?? [];
    const missing = choices.filter((choice) => !taken.includes(choice));
    stage.at('on').set(field);
    routes.append(...missing.map((choice) => newStage('reply', [], choice)));
  }
</script>

<Choice
  label="Route by"
  spot={stage.at('on')}
  options={[...new Set(candidates.map(({ name }) => name))].map(asOption)}
  onchoose={choose}
/>
<p class="small muted">
  {candidates.length > 0
    ? 'The route whose name is the field’s value runs.'
    : 'First give a field of an earlier stage some choices.'}
</p>
