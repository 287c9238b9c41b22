<!-- Which of the models on this computer goes into a class pack. -->
<script lang="ts">
  import type { Packable } from './packable';

  let { models, spec = $bindable() }: { models: Packable[]; spec: string | null } = $props();
</script>

{#snippet choice(value: string | null, title: string, detail: string)}
  <label class="choice">
    <input
      type="radio"
      name="model"
      {value}
      checked={spec === value}
      onchange={() => (spec = value)}
    />
    <span>{title} <span class="small muted">{detail}</span></span>
  </label>
{/snippet}

<fieldset>
  <legend class="small muted">Model</legend>
  {#each models as model (model.spec)}
    {@render choice(model.spec, model.title, model.detail)}
  {/each}
  {@render choice(null, 'No model', 'The lessons work without one.')}
  {#if models.length === 0}
    <p class="small muted">To pack a model, first download it under Models, Inside Passlight.</p>
  {/if}
</fieldset>

<style>
  span span {
    margin-left: 0.4rem;
  }
</style>
