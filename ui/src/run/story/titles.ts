import type { BotInfo, Run, Setup } from '../../api/types';
import { titleOf } from '../../kit/text/format';
import { formatTitle } from './trace-formats';

/** Each lane's title. Lanes of one bot get letters, since numbers are the keys that choose a lane. */
export function laneTitles(lanes: Pick<Setup, 'bot' | 'imported'>[], bots: BotInfo[]): string[] {
  return lanes.map(({ bot, imported }, index) => {
    if (imported) return imported.agent || formatTitle(imported.format);
    const isAlike = (other: { bot: string }) => other.bot === bot;
    const title = titleOf(bot, bots);
    if (lanes.filter(isAlike).length === 1) return title;
    return `${title} ${String.fromCharCode(65 + lanes.slice(0, index).filter(isAlike).length)}`;
  });
}

export function runTitles(runs: Run[], bots: BotInfo[]): string[] {
  const setups = runs.map(({ setup }) => setup);
  return laneTitles(setups, bots);
}
