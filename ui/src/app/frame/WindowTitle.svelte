<!-- Names what is shown, in the title of the window or the tab. -->
<script lang="ts">
  import { clipped } from '../../kit/text/format';
  import { SCREENS } from '../window/screens';
  import type { App } from './app.svelte';

  const LONGEST = 80;

  let { app }: { app: App } = $props();

  const shown = $derived(
    (app.screen === 'compare' && (app.lessons.playing?.lesson ?? app.viewer.comparison)?.title) ||
      SCREENS[app.screen],
  );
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
    void untilPainted().then(() => app.host.setTitle(next));
  });
</script>
