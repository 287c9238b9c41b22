<script lang="ts">
  interface Props {
    label: string;
    value: string;
    placeholder?: string;
    type?: 'text' | 'password';
    code?: boolean;
    /** Called when the field is left after a change. */
    onchange?: () => void;
  }

  let {
    label,
    value = $bindable(),
    placeholder,
    type = 'text',
    code = false,
    onchange,
  }: Props = $props();
</script>

<label>
  <span class="small muted">{label}</span>
  <input
    class={['field', { code }]}
    autocomplete="off"
    spellcheck="false"
    {type}
    {placeholder}
    {onchange}
    bind:value
  />
</label>

<style>
  input {
    display: block;
    margin-top: 0.2rem;
    width: 100%;
  }

  .code {
    font-family: var(--mono);
    font-size: 0.9rem;
  }
</style>
