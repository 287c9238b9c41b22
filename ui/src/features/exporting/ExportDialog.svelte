<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import { refuse } from '../../api/problem';
  import type { Secret } from '../../api/types';
  import Dialog from '../../kit/parts/Dialog.svelte';
  import ProblemNote from '../../kit/parts/ProblemNote.svelte';
  import ProgressBar from '../../kit/parts/ProgressBar.svelte';
  import Select from '../../kit/parts/Select.svelte';
  import TextArea from '../../kit/parts/TextArea.svelte';
  import TextField from '../../kit/parts/TextField.svelte';
  import { getCall, getHost, getToast } from '../../kit/state/context';
  import { keepForm } from '../../kit/state/drafts.svelte';
  import { recall, remember } from '../../kit/state/preferences';
  import { Task } from '../../kit/state/task.svelte';
  import { count } from '../../kit/text/format';
  import { DESTINATIONS, holdsNotes, type Destination } from './destinations';
  import SecretsNote from './SecretsNote.svelte';
  import type { Subject } from './subject';

  const ADDRESS_KEY = 'passlight-collector';

  let { subject, onclose }: { subject: Subject; onclose: () => void } = $props();

  const call = getCall();
  const host = getHost();
  const toast = getToast();

  let scope = $state('0');
  let wanted = $state<Destination>('html');
  const kept = keepForm('collector', { url: recall(ADDRESS_KEY) ?? '', headers: '' });
  const { form } = kept;
  let mask = $state(true);
  /** `null` until the user chooses. */
  let wantsNotes = $state<boolean | null>(null);
  let isWorking = $state(false);
  let isGivenUp = false;

  const scopes = $derived(subject.scopes.map(({ title }, index) => ({ id: `${index}`, title })));
  const { selection, hasAgent } = $derived(subject.scopes[Number(scope)] ?? subject.scopes[0]);
  const offered = $derived(DESTINATIONS.filter(({ id }) => id !== 'python' || hasAgent));
  const destination = $derived(offered.some(({ id }) => id === wanted) ? wanted : 'html');
  const secrets = new Task<Secret[]>();
  const noteCount = new Task<number>();
  const amountOfNotes = $derived(noteCount.value ?? 0);
  // A Passlight file that is not masked is the user's own copy.
  const notes = $derived(
    amountOfNotes > 0 &&
      holdsNotes(destination) &&
      (wantsNotes ?? (destination === 'passlight' && !mask)),
  );
  let search: Promise<unknown>;

  $effect(() => {
    const asked = { selection };
    // What the user has agreed to give away was in another selection.
    mask = true;
    wantsNotes = null;
    search = untrack(() =>
      Promise.all([
        secrets.run(() => call({ command: 'secrets', ...asked })),
        noteCount.run(() => call({ command: 'count_notes', ...asked })),
      ]),
    );
  });

  onDestroy(() => (isGivenUp = true));

  async function run() {
    const wasShown = !secrets.busy;
    isWorking = true;
    try {
      const awaited = search;
      await awaited;
      if (isGivenUp) return;
      if (awaited !== search) refuse('You chose something else meanwhile.', 'Try again.');
      if (secrets.problem) throw secrets.problem;
      if (!wasShown && secrets.value?.length)
        refuse('Some text looks private.', 'Check the list above, and then try again.');
      await (destination === 'collector' ? push() : save(destination));
    } finally {
      isWorking = false;
    }
  }

  async function save(format: Exclude<Destination, 'collector'>) {
    const { name, text } = await call({ command: 'export', selection, format, mask, notes });
    if (!isGivenUp && (await host.saveFile(name, text))) toast.say('Exported.');
  }

  async function push() {
    const { url, headers } = form;
    const collector = { url, headers: headers.split('\n') };
    const spans = await call({ command: 'push', selection, collector, mask });
    // A password or a query in an address may be a key, and those are never kept.
    remember(ADDRESS_KEY, /[@?]/.test(url) ? null : url);
    toast.say(`The collector took ${count(spans, 'span')}.`);
  }
</script>

<Dialog
  title="Export"
  subtitle={subject.title}
  action={{ label: destination === 'collector' ? 'Send' : 'Save', run }}
  steady
  kept={destination === 'collector' ? kept : undefined}
  {onclose}
>
  {#if scopes.length > 1}
    <Select label="What" inForm options={scopes} bind:value={scope} />
  {/if}

  <div class="destinations" role="radiogroup" aria-label="Export as">
    {#each offered as { id, title, detail } (id)}
      <label class="choice">
        <input
          type="radio"
          name="destination"
          value={id}
          checked={id === destination}
          onchange={() => (wanted = id)}
        />
        <b>{title}</b><span class="small muted">{detail}</span>
      </label>
    {/each}
  </div>

  {#if destination === 'collector'}
    <TextField label="Address" placeholder="Such as http://localhost:4318" bind:value={form.url} />
    <TextArea
      label="Headers, one to a line. They are not saved."
      placeholder="Authorization: Basic …"
      code
      bind:value={form.headers}
    />
  {/if}

  <SecretsNote {secrets} bind:mask />
  {#if noteCount.problem}
    <ProblemNote problem={noteCount.problem} />
  {:else if amountOfNotes > 0 && holdsNotes(destination)}
    <label class="choice">
      <input type="checkbox" bind:checked={() => notes, (isTicked) => (wantsNotes = isTicked)} />
      Include your {count(amountOfNotes, 'note')}
    </label>
  {:else if amountOfNotes > 0}
    <p class="small muted">
      This format holds no notes, so it leaves out your {count(amountOfNotes, 'note')}.
    </p>
  {/if}
  {#if isWorking && !secrets.busy}<ProgressBar label="Exporting" />{/if}
</Dialog>

<style>
  .destinations {
    display: grid;
    gap: 0.3rem;
  }

  .destinations input {
    align-self: start;
    margin-top: 0.35rem;
  }

  b,
  span {
    align-self: baseline;
    padding-block: 0.15rem;
  }

  b {
    flex: 0 0 8rem;
    font-weight: 620;
  }
</style>
