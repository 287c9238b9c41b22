<!-- All that the user agrees to, before a server is first started or contacted. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { McpServer } from '../../../api/types';
  import Dialog from '../../../kit/parts/Dialog.svelte';
  import ProblemNote from '../../../kit/parts/ProblemNote.svelte';
  import { describeSecrets, withNothingHidden } from './words';

  const OF_A_PROGRAM = {
    cause: 'This program runs with your rights, outside the sandbox.',
    remedy:
      'It can read and change your files, and use the internet. Agree only if you trust where it comes from.',
  };
  const OF_AN_ADDRESS = {
    cause: 'The arguments of each call go to this address.',
    remedy:
      'They can hold anything from a prompt or from another tool’s result. Agree only if you trust whoever runs it.',
  };

  interface Props {
    server: McpServer;
    agree: (shown: McpServer) => Promise<void>;
    onclose: () => void;
  }

  let { server, agree, onclose }: Props = $props();

  // What is agreed to must be what was read, so it never changes while the dialog is open.
  const shown = untrack(() => server);
  const { name, launch, is_program } = shown;
  const secrets = describeSecrets(shown);
</script>

<Dialog
  title={is_program ? `Start “${name}”?` : `Connect to “${name}”?`}
  action={{ label: is_program ? 'Agree and start' : 'Agree and connect', run: () => agree(shown) }}
  {onclose}
>
  <ProblemNote problem={is_program ? OF_A_PROGRAM : OF_AN_ADDRESS} boxed />
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (a long command is read from its top) -->
  <section class="well" aria-label={is_program ? 'The command' : 'The address'} tabindex="0">
    <pre>{withNothingHidden(launch)}</pre>
  </section>
  <p class="small muted">
    {secrets}
    Once you agree, it is {is_program ? 'started' : 'contacted'} whenever a run of yours calls one of
    its tools. Each call waits for your approval, unless you let that tool run without asking.
  </p>
</Dialog>

<style>
  section {
    padding: 0.65rem 0.85rem;
  }
</style>
