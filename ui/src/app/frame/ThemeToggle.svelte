<script lang="ts">
  import IconButton from '../../kit/parts/IconButton.svelte';
  import { getTheme } from './theme.svelte';

  const theme = getTheme();

  $effect.pre(() => {
    document.documentElement.dataset.theme = theme.current;
  });
</script>

<IconButton
  icon={theme.other === 'dark' ? 'moon' : 'sun'}
  label="Use the {theme.other} theme"
  onclick={() => theme.toggle()}
/>
