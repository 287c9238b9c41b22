<script lang="ts">
  import Icon from '../../../kit/parts/Icon.svelte';
  import { getCursor } from '../../../run/state/context';

  const cursor = getCursor();
</script>

<button
  class="button slim quiet"
  title="Hold the chosen lane against five definitions (A)"
  aria-expanded={cursor.showsDefinitions}
  onclick={() => (cursor.showsDefinitions = !cursor.showsDefinitions)}
>
  <Icon name="question" />Is this an agent?
</button>

<style>
  /* It takes no more height than the line of text beside it. */
  button {
    margin: -0.2rem -0.5rem -0.2rem auto;
  }

  button[aria-expanded='true'] {
    border-color: var(--line-strong);
  }
</style>
