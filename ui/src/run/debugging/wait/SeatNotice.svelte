<!-- The way back into the model's seat, for a user who has stepped out to look at the lanes. -->
<script lang="ts">
  import { count } from '../../../kit/text/format';
  import { getSeat } from '../../state/context';
  import WaitingRow from './WaitingRow.svelte';

  const seat = getSeat();
</script>

<WaitingRow icon="person" heading="You are the model" onsubmit={() => seat.take()}>
  the host waits for your reply to {count(seat.requests.length, 'call')}.
  {#snippet controls()}<button class="button primary at-end">Take the seat</button>{/snippet}
</WaitingRow>
