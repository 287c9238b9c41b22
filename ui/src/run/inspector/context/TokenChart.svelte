<!-- A bar for each model call: what was sent again, what was new, and what came back. -->
<script lang="ts">
  import { tick } from 'svelte';
  import { number } from '../../../kit/text/format';
  import { getCursor } from '../../state/context';
  import { trailTitle } from '../../story/trail';
  import { describeSize, type CallSize, type Size } from './sizes';

  const MOST_BARS = 15;

  interface Props {
    calls: CallSize[];
    /** The index of the call at the cursor. */
    here: number;
    title: string;
  }

  let { calls, here, title }: Props = $props();
  const cursor = getCursor();
  let bars: HTMLElement;

  const start = $derived(
    Math.max(0, Math.min(here - Math.floor(MOST_BARS / 2), calls.length - MOST_BARS)),
  );
  const shown = $derived(calls.slice(start, start + MOST_BARS));
  const tallest = $derived(
    Math.max(1, ...shown.map(({ input, output }) => (input?.tokens ?? 0) + (output ?? 0))),
  );
  const current = $derived(calls[here]);
  const height = (tokens: number | null = 0) => `${(100 * (tokens ?? 0)) / tallest}%`;

  function freshIn({ input, resent }: CallSize): Size | null {
    if (!input || !resent) return null;
    return { tokens: input.tokens - resent.tokens, estimated: input.estimated || resent.estimated };
  }

  function describe(call: CallSize, index: number): string {
    const place = trailTitle(call.moment.trail) || `Call ${index + 1}`;
    const sent = `${describeSize(call.input)} tokens in, ${describeSize(call.resent)} of them sent again`;
    return `${place}: ${sent}, ${number(call.output)} out`;
  }

  async function moveByArrow(event: KeyboardEvent) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const next = calls[here + by];
    if (next) cursor.goTo(next.position);
    await tick();
    bars.querySelector<HTMLElement>('[aria-current=true]')?.focus();
  }
</script>

<figure aria-label={title}>
  <div class="bars" bind:this={bars}>
    {#each shown as call, offset (call.moment.key)}
      {const index = $derived(start + offset)}
      <button
        class={['downward', { later: index > here }]}
        aria-label={describe(call, index)}
        title={describe(call, index)}
        aria-current={index === here}
        tabindex={index === here ? 0 : -1}
        onclick={() => cursor.goTo(call.position)}
        onkeydown={moveByArrow}
      >
        <span class="column downward">
          {#if !call.input}
            ?
          {:else if call.resent}
            <span class="out" style:height={height(call.output)}></span>
            <span class="fresh" style:height={height(freshIn(call)?.tokens)}></span>
            <span class="resent" style:height={height(call.resent.tokens)}></span>
          {:else}
            <span class="out" style:height={height(call.output)}></span>
            <span class="unsplit" style:height={height(call.input.tokens)}></span>
          {/if}
        </span>
        <span class="number">{index + 1}</span>
      </button>
    {/each}
  </div>
  {#if current}
    <figcaption>
      <p class="muted">{title}</p>
      <p><span class="key out"></span>reply <b class="bold at-end">{number(current.output)}</b></p>
      <p>
        <span class="key fresh"></span>new
        <b class="bold at-end">{describeSize(freshIn(current))}</b>
      </p>
      <p>
        <span class="key resent"></span>sent again
        <b class="bold at-end">{describeSize(current.resent)}</b>
      </p>
    </figcaption>
  {/if}
</figure>

<style>
  figure {
    border-block: 1px solid var(--line);
    display: flex;
    font-size: 0.78rem;
    gap: 0.8rem;
    padding: 0.45rem 0 0.35rem;
  }

  .bars {
    display: flex;
    flex: 1;
    gap: 2px;
    min-width: 0;
  }

  button {
    flex: 0 1 2.2rem;
    min-width: 0;
  }

  .column {
    height: 3.5rem;
    justify-content: end;
    width: 100%;
  }

  .number {
    border-radius: 0.2rem;
    color: var(--muted);
    font-size: 0.7rem;
    margin-top: 2px;
    white-space: nowrap;
    width: 100%;
  }

  [aria-current='true'] .number {
    color: var(--text);
    font-weight: 750;
    text-decoration-line: underline;
    text-decoration-thickness: 2px;
  }

  /* Many bars leave room for only one number. */
  .bars:has(> :nth-child(9)) [aria-current='false'] .number {
    visibility: hidden;
  }

  .later:not(:hover) .column {
    opacity: var(--later);
  }

  .out {
    background: var(--model);
  }

  .fresh {
    background: var(--text);
  }

  .resent {
    background: var(--hatched);
  }

  .unsplit {
    border: 1px solid var(--muted);
  }

  figcaption {
    flex: none;
    min-width: 9rem;
  }

  p {
    align-items: center;
    display: flex;
    gap: 0.35rem;
  }

  .key {
    height: 0.7rem;
    width: 0.7rem;
  }
</style>
