<script lang="ts">
  import type { Intake } from '../../api/host';
  import Icon from '../../kit/parts/Icon.svelte';
  import { list } from '../../kit/text/format';
  import { FORMAT_TITLES } from '../../run/story/trace-formats';
  import { getImporter } from './importer.svelte';

  let { intake }: { intake: Intake } = $props();
  const importer = getImporter();

  /** The text never enters the field, which would take long to lay out a large trace. */
  function paste(event: ClipboardEvent) {
    event.preventDefault();
    const text = event.clipboardData?.getData('text/plain');
    if (text) importer.take(Promise.resolve([intake.ofText(text)]));
  }
</script>

<div class="zone stack">
  <p><strong>Drop files or folders anywhere on the window</strong></p>
  <div class="line">
    <button
      type="button"
      class="button primary"
      onclick={() => importer.take(intake.pick('files'))}
    >
      Choose files
    </button>
    <button type="button" class="button" onclick={() => importer.take(intake.pick('folders'))}>
      <Icon name="folder" />Choose a folder
    </button>
  </div>
  <textarea
    class="field"
    rows="1"
    aria-label="Paste a trace"
    placeholder="Or paste a trace here"
    onbeforeinput={(event) => event.preventDefault()}
    onpaste={paste}></textarea>
</div>
<p class="small muted">The format is told from the content: {list(FORMAT_TITLES)}.</p>

<style>
  .zone {
    align-items: center;
    border: 1.5px dashed var(--line-strong);
    border-radius: 0.85rem;
    gap: 0.9rem;
    padding: 1.75rem 1rem;
    text-align: center;
  }

  strong {
    font-size: 1.08rem;
    font-weight: 620;
  }

  textarea {
    max-width: 100%;
    resize: none;
    text-align: center;
    width: 19rem;
  }
</style>
