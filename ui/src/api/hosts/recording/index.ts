// An exported page. There is no engine, so every answer comes from the data in the page.

import type { Host } from '../../host';
import { refuse } from '../../problem';
import type { Answer, Command, ViewerData } from '../../types';
import { download } from '../download';
import { overviewOf } from './overview';
import { Recording } from './recording';

export function recordingHost(data: ViewerData): Host {
  const recording = new Recording(data);
  return {
    isReadOnly: true,
    call: async (command) => ({ command: command.command, value: answer(command) }) as Answer,
    listen: (listener) => listener.connected(),
    saveFile: download,
    setTitle: (title) => (document.title = title),
  };

  function answer(asked: Command): Answer['value'] {
    switch (asked.command) {
      case 'overview':
        return overviewOf(data);
      case 'library':
        return { comparisons: recording.comparisons, hits: [], has_more: false };
      case 'open':
        return recording.open(asked.comparison);
      // Whether its data are masked was its sender's choice.
      case 'open_masked':
        return recording.open(recording.summaryOf(asked.run).comparison);
      case 'family':
        return recording.family(asked.run);
      case 'scenario_of_run':
        return recording.scenarioOf(asked.run);
      case 'findings':
        return recording.run(asked.run).findings;
      case 'model_call':
        return recording.run(asked.run).modelCall(asked.path);
      case 'wire':
        return recording.run(asked.run).wire(asked.path);
      case 'raw':
        return recording.run(asked.run).raw(asked.hashes);
      default:
        return refuse('This page only shows a recording.', 'Open the run in Passlight to do that.');
    }
  }
}
