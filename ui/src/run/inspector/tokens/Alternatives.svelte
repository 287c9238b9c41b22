<!-- One token of a reply, among those that the model might have written in its place. -->
<script lang="ts">
  import type { ReplyToken } from '../../../api/types';
  import { percent } from '../../../kit/text/format';
  import { quoted } from './looks';

  const CHOICES = {
    free: null,
    steered: 'Steered: the schema ruled out the model’s favourite.',
    forced: 'Forced: the schema allowed nothing else.',
  };

  let { token }: { token: ReplyToken } = $props();

  const why = $derived(token.choice && CHOICES[token.choice]);
  const rows = $derived(
    [
      { text: token.text, probability: token.probability, note: 'written' },
      ...token.alternatives.map(([text, probability, isRuledOut]) => ({
        text,
        probability,
        note: isRuledOut ? 'ruled out' : '',
      })),
    ].toSorted((a, b) => (b.probability ?? 1) - (a.probability ?? 1)),
  );
</script>

<table aria-label="Alternatives">
  <tbody>
    {#each rows as { text, probability, note }, index (index)}
      <tr class={{ written: note === 'written' }}>
        <th scope="row"><code>{quoted(text)}</code></th>
        <td class="bar"><span style:width="{100 * (probability ?? 0)}%"></span></td>
        <td class="odds">{probability === null ? 'not asked' : percent(probability)}</td>
        <td class="note muted">{note}</td>
      </tr>
    {/each}
  </tbody>
</table>
{#if why}<p>{why}</p>{/if}

<style>
  table {
    line-height: 1.25;
    table-layout: fixed;
    white-space: pre;
    width: 100%;
  }

  th {
    font-weight: inherit;
    overflow: hidden;
    text-align: left;
    text-overflow: ellipsis;
    width: 34%;
  }

  .written {
    font-weight: 700;
  }

  .bar span {
    background: var(--line-strong);
    display: block;
    height: 0.55rem;
  }

  .written .bar span {
    background: var(--model);
  }

  .odds {
    text-align: right;
    width: 4.2rem;
  }

  .note {
    font-weight: 440;
    padding-left: 0.5rem;
    width: 4.3rem;
  }
</style>
