<script lang="ts">
  import Icon, { type IconName } from './Icon.svelte';

  interface Props {
    icon: IconName;
    label: string;
    disabled?: boolean;
    onclick: () => void;
  }

  let { icon, label, disabled = false, onclick }: Props = $props();
</script>

<button
  type="button"
  class="button quiet square"
  aria-label={label}
  title={label}
  {disabled}
  {onclick}
>
  <Icon name={icon} />
</button>
