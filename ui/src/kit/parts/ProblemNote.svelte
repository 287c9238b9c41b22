<script lang="ts">
  import type { Problem } from '../../api/types';
  import Icon from './Icon.svelte';
  import IconButton from './IconButton.svelte';
  import ProblemText from './ProblemText.svelte';

  interface Props {
    problem: Problem;
    boxed?: boolean;
    ondismiss?: () => void;
  }

  let { problem, boxed = false, ondismiss }: Props = $props();
</script>

<div class={['problem', { boxed }]}>
  <span><Icon name="warning" /></span>
  <p><ProblemText {problem} /></p>
  {#if ondismiss}
    <div class="dismiss"><IconButton icon="cross" label="Dismiss" onclick={ondismiss} /></div>
  {/if}
</div>

<style>
  .problem {
    display: flex;
    font-size: 0.94rem;
    gap: 0.5rem;
  }

  .boxed {
    background: var(--surface);
    border: 1.5px solid var(--text);
    border-radius: var(--radius);
    padding: 0.65rem 0.85rem;
  }

  p {
    flex: 1;
    max-height: 14em;
    overflow-y: auto;
  }

  .dismiss {
    margin: -0.55rem -0.7rem -0.55rem 0;
  }
</style>
