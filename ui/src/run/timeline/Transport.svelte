<!-- The bar that moves the cursor. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Icon from '../../kit/parts/Icon.svelte';
  import IconButton from '../../kit/parts/IconButton.svelte';
  import { number } from '../../kit/text/format';
  import { getAhead } from '../state/ahead';
  import { getCursor, getViewer } from '../state/context';
  import { isImported } from '../story/imported';
  import Scrubber from './Scrubber.svelte';

  interface Props {
    titles: string[];
    /** Whether there is no room for the legend. */
    narrow: boolean;
    /** What stands under the number of the step. */
    note: Snippet;
    /** What stands above the legend. */
    children: Snippet;
  }

  let { titles, narrow, note, children }: Props = $props();

  const cursor = getCursor();
  const { lanes } = $derived(getViewer());
  const isTrace = $derived(lanes.every(({ run }) => isImported(run.setup)));
  const ahead = getAhead();
  const showsLength = $derived(!ahead.isHidden && !lanes.some(({ isPartial }) => isPartial));
  const place = $derived(
    `Step ${number(cursor.position + 1)}${showsLength ? ` of ${number(cursor.length)}` : ''}`,
  );
</script>

<section class={['across', { narrow }]} aria-label="Timeline">
  <div class="across">
    <IconButton icon="first" label="First step" onclick={() => cursor.goTo(0)} />
    <IconButton icon="previous" label="Previous step" onclick={() => cursor.step(-1)} />
    <button
      class="button primary play"
      aria-label={cursor.playing ? 'Pause' : 'Play'}
      onclick={() => cursor.togglePlay()}
    >
      <Icon name={cursor.playing ? 'pause' : 'play'} />
    </button>
    <IconButton icon="next" label="Next step" onclick={() => cursor.step(1)} />
    <IconButton icon="last" label="Last step" onclick={() => cursor.goToEnd()} />
  </div>

  <div class="place">
    <strong class="tabular">{place}</strong>
    {@render note()}
    {#if lanes.length > 1}<button
        role="switch"
        class="small muted"
        aria-checked={cursor.together}
        onclick={() => cursor.toggleTogether()}
      >
        <span class="switch"></span>Lanes together
      </button>{/if}
  </div>

  <Scrubber {lanes} {titles} {place} />

  <div class="aside">
    {@render children()}
    <ul class="small rows apart" aria-label="Colour shows the author">
      {#each ['you', 'host', 'model', 'tool'] as author (author)}
        <li data-author={author}>{author === 'you' && isTrace ? 'user' : author}</li>
      {/each}
    </ul>
  </div>
</section>

<style>
  section {
    background: var(--surface);
    border-top: 1px solid var(--line);
    bottom: 0;
    gap: 1.25rem;
    padding: 0.4rem 1.25rem 0.4rem 0.6rem;
    position: sticky;
    white-space: nowrap;
  }

  .play {
    border-radius: 50%;
    height: 2.8rem;
    margin: 0 0.2rem;
    padding: 0;
    width: 2.8rem;
  }

  .place,
  .aside {
    flex: none;
  }

  strong {
    display: block;
    font-weight: 640;
  }

  [role='switch'] {
    align-items: center;
    display: flex;
    gap: 0.4rem;
    min-height: 1.5rem;
  }

  .switch {
    background: var(--line-strong);
    border-radius: 1rem;
    padding: 0.13rem;
    width: 1.65rem;
  }

  .switch::before {
    background: var(--surface);
    border-radius: 50%;
    content: '';
    display: block;
    height: 0.7rem;
    transition: transform 0.12s;
    width: 0.7rem;
  }

  [aria-checked='true'] .switch {
    background: var(--text);
  }

  [aria-checked='true'] .switch::before {
    transform: translateX(0.69rem);
  }

  ul {
    display: flex;
    gap: 0.5rem;
    margin: 0.15rem 0.3rem 0;
  }

  li {
    color: var(--author);
    font-weight: 620;
  }

  li::before {
    background: var(--author);
    border-radius: 0.2em;
    content: '';
    display: inline-block;
    height: 0.7em;
    margin-right: 0.4em;
    width: 0.7em;
  }

  .narrow {
    gap: 0.6rem;
  }

  .narrow .aside {
    display: none;
  }
</style>
