<script lang="ts">
  import type { JsonValue } from '../../../api/types';
  import EarlierFacts from '../../../run/facts/EarlierFacts.svelte';
  import { draftOf, isBlank, type FormField } from '../../../run/facts/form';
  import FormFields from '../../../run/facts/FormFields.svelte';
  import type { FollowUpForm } from '../../../run/state/follow-up.svelte';

  interface Props {
    form: FollowUpForm;
    fields: FormField[];
    /** Copied only on request: left as they were, they would judge the new answer by the old question. */
    earlier: JsonValue | undefined;
  }

  let { form, fields, earlier = null }: Props = $props();
  const fill = (facts: JsonValue) => form.facts.replace(draftOf(fields, facts));
</script>

<section class="panel stack" aria-label="The facts behind the follow-up">
  <p class="line small">
    <span class="muted">
      All the facts as they stand after your follow-up. Without them no lane gets a verdict, and a
      program cannot answer.
    </span>
    {#if !isBlank(form.facts.draft)}
      <button class="link" onclick={() => fill(null)}>Clear the form</button>
    {:else if form.facts.hasEarlier}
      <EarlierFacts facts={form.facts} />
    {:else if earlier !== null}
      <button class="link" onclick={() => fill(earlier)}>Copy the earlier facts</button>
    {/if}
  </p>
  <FormFields {fields} bind:draft={form.facts.draft} />
</section>

<style>
  /* It lies over the lanes. In the flow, it would push its own box out of a low window. */
  section {
    border-color: var(--line-strong);
    bottom: calc(100% + 0.3rem);
    box-shadow: var(--shadow);
    max-height: 50vh;
    max-width: 100%;
    overflow-y: auto;
    padding: 0.6rem 0.9rem;
    position: absolute;
    right: 0;
    z-index: 2;
  }
</style>
