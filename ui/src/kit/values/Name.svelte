<!-- An identifier or a path, which breaks between its words where a line is too short for it. -->
<script lang="ts">
  let { name }: { name: string } = $props();
</script>

{#each name.match(/[^_/:]*[_/:]+|[^_/:]+/g) ?? [] as word, index (index)}{#if index > 0}<wbr
    />{/if}{word}{/each}
