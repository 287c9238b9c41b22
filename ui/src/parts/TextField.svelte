<script lang="ts">
  interface Props {
    label: string;
    value: string;
    placeholder?: string;
  }

  let { label, value = $bindable(), placeholder }: Props = $props();
</script>

<label>
  <span class="small muted">{label}</span>
  <input class="field" autocomplete="off" spellcheck="false" {placeholder} bind:value />
</label>

<style>
  input {
    display: block;
    margin-top: 0.2rem;
    width: 100%;
  }
</style>
