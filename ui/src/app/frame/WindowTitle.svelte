<!-- Names what is shown, in the title of the window or the tab. -->
<script lang="ts">
  import { getHost } from '../../kit/state/context';
  import { clipped } from '../../kit/text/format';

  const LONGEST = 80;

  let { shown }: { shown: string } = $props();

  const host = getHost();

  // A trace chooses its own title, and a control character could reach a terminal that lists windows.
  const title = $derived(`${clipped(shown.replace(/[\p{Cc}\s]+/gu, ' '), LONGEST)} – Passlight`);

  /** Text is not drawn before its font has arrived. */
  async function untilPainted() {
    await document.fonts.ready;
    await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
  }

  // A title never names what cannot be seen yet.
  $effect(() => {
    const next = title;
    void untilPainted().then(() => host.setTitle(next));
  });
</script>
