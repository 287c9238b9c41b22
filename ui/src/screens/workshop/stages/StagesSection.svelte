<script lang="ts">
  import type { ToolSpec } from '../../../api/types';
  import type { Draft } from '../draft/draft.svelte';
  import Entry from '../forms/Entry.svelte';
  import Heading from '../forms/Heading.svelte';
  import StageList from './StageList.svelte';

  let { draft, tools }: { draft: Draft; tools: ToolSpec[] } = $props();

  const workflow = $derived(draft.root.at('workflow'));
  const answer = $derived(draft.root.at('workflow_answer'));
  const claim = $derived(draft.root.at('workflow_claim'));
</script>

<section class="stack">
  <Heading
    title="The workflow’s stages"
    about="You fix their order, where an agent chooses its own. Each adds values for those after it."
  />
  {#if workflow.items.length === 0}
    <p class="muted">
      There is no workflow lane yet. A usual one extracts the facts, calls a tool and replies.
    </p>
  {/if}
  <StageList label="Stages" stages={workflow} earlier={[]} {workflow} {tools} />
</section>

{#if workflow.items.length > 0}
  <Entry
    label="The host’s answer"
    spot={answer}
    rows={1}
    code
    hint="Optional. A template over the values. It is the answer if no stage has written one."
  />
  <Entry
    label="What the judge reads"
    spot={claim}
    rows={1}
    code
    placeholder={'{{ answer }}'}
    hint="Optional. A template over the values. Left empty, the judge reads the reply."
  />
{/if}
