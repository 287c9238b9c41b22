<!-- It is underlined in its source's colour. No `button` can flow with the text around it. -->
<script lang="ts">
  import type { Figure } from './numbers';
  import { getScope, getTracer } from './tracer.svelte';

  let { figure }: { figure: Figure } = $props();

  const [tracer, scope] = [getTracer(), getScope()];
  const source = $derived(tracer.glance(figure, scope()));
  const title = $derived.by(() => {
    if (source === 'further') return 'Not in the latest steps. Click to look in the whole run';
    return source ? `${source.title} has this number` : 'Not from the prompt or a tool';
  });
  const picked = $derived(tracer.isPicked(figure, scope()));
  const toggle = () => tracer.toggle(figure, scope());

  function toggleByKey(event: KeyboardEvent) {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    toggle();
  }
</script>

<span
  class={['figure', { picked }]}
  data-author={source === 'further' ? undefined : source?.author}
  data-unmatched={source ? undefined : ''}
  data-further={source === 'further' ? '' : undefined}
  {title}
  {...!scope().onCard && { role: 'button', tabindex: 0, 'aria-pressed': picked }}
  onclick={toggle}
  onkeydown={toggleByKey}
>
  {figure.text}
</span>
