<!-- Stands in for the list of scenarios until there is one. -->
<script lang="ts">
  const STEPS = [
    [
      'Start from one that works',
      'A new scenario runs as it is. Swap its prompts for those of your task.',
    ],
    [
      'Add tools and cases',
      'A tool is a typed Python function. A case is a question and its right answer.',
    ],
    [
      'Compare the lanes',
      'If a plain call or a workflow is right as often as the agent, you need no agent.',
    ],
  ];
</script>

<ol class="panel">
  {#each STEPS as [title, detail] (title)}
    <li class="downward">
      <strong class="item-title">{title}</strong><span class="muted">{detail}</span>
    </li>
  {/each}
</ol>

<style>
  ol {
    display: grid;
    gap: 1rem 1.75rem;
    grid-template-columns: repeat(auto-fit, minmax(14rem, 1fr));
    list-style: none;
    padding: 1.25rem;
  }

  li {
    counter-increment: list-item;
    gap: 0.25rem;
  }

  li::before {
    border: 1.5px solid var(--line-strong);
    border-radius: 50%;
    content: counter(list-item);
    display: grid;
    font-weight: 650;
    height: 2rem;
    margin-bottom: 0.35rem;
    place-content: center;
    width: 2rem;
  }
</style>
