<!-- A field for text of several lines, as tall as its text. -->
<script lang="ts">
  interface Props {
    label: string;
    value: string;
    /** Whether the label is for screen readers alone. */
    bare?: boolean;
    placeholder?: string;
    code?: boolean;
    /** The fewest lines that it shows. */
    rows?: number;
  }

  let {
    label,
    value = $bindable(),
    bare = false,
    placeholder,
    code = false,
    rows = 1,
  }: Props = $props();
  const id = $props.id();

  /** More than the box can show, so that a long text is not laid out twice. */
  const MEASURED_LENGTH = 4000;

  function submitOnCtrlEnter(event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }) {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.currentTarget.form?.requestSubmit();
  }
</script>

<div>
  {#if !bare}<label class="small muted" for={id}>{label}</label>{/if}
  <div class={['growing', { code }]} style:--rows={rows}>
    <div class="field copy" aria-hidden="true" data-text={value.slice(0, MEASURED_LENGTH)}></div>
    <textarea
      {id}
      class="field"
      aria-label={label}
      spellcheck="false"
      {placeholder}
      onkeydown={submitOnCtrlEnter}
      bind:value></textarea>
  </div>
</div>

<style>
  .growing {
    margin-top: 0.2rem;
  }

  .code {
    font-family: var(--mono);
    font-size: 0.9rem;
  }

  .copy {
    max-height: 18rem;
    min-height: max(2.4rem, calc(var(--rows) * 1.4em + 0.8rem + 2px));
  }
</style>
