<script lang="ts">
  import DOMPurify from 'dompurify';
  import { markdownToHtml } from '../text/markdown';

  let { text }: { text: string } = $props();

  // The Markdown renderer already escapes HTML. This is a second lock on the same door.
  const html = $derived(
    DOMPurify.sanitize(markdownToHtml(text), {
      USE_PROFILES: { html: true },
      FORBID_TAGS: ['a', 'img'],
      FORBID_ATTR: ['style', 'class'],
    }),
  );
</script>

<!-- eslint-disable-next-line svelte/no-at-html-tags -- sanitised above -->
<div class="markdown">{@html html}</div>

<style>
  .markdown :global {
    > * + * {
      margin-top: 0.45em;
    }

    :is(h1, h2, h3, h4, h5, h6) {
      font-size: 1em;
    }

    :is(ul, ol) {
      list-style-position: inside;
      padding-left: 0;
    }

    :is(li ul, li ol, blockquote) {
      padding-left: 1em;
    }

    li > p:first-child {
      display: inline;
    }

    table {
      border-collapse: collapse;
    }

    :is(th, td) {
      border: 1px solid var(--line-strong);
      padding: 0.1em 0.4em;
    }
  }
</style>
