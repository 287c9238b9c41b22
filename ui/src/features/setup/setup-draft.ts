// What is typed in Setup and not yet saved.

import type { Settings } from '../../api/types';
import { keepForm, together, type Kept } from '../../kit/state/drafts.svelte';
import { toForm, type SettingsForm } from './settings-form';

/** Each lane has a draft of its own, which outlives changes to its switches and to other lanes. */
export function keepSetup(settings: Settings): Kept<SettingsForm> {
  const { lanes, ...shared } = toForm(settings);
  const ofLanes = lanes.map((lane, index) => {
    const twins = lanes.slice(0, index).filter(({ bot }) => bot === lane.bot);
    return keepForm(`setup ${lane.bot} ${twins.length}`, lane, ['model', 'temperature', 'seed']);
  });
  const fresh = { ...shared, lanes: ofLanes.map(({ form }) => form) };
  const ofAll = keepForm('setup', fresh, Object.keys(shared) as (keyof typeof shared)[]);
  return { form: ofAll.form, ...together(ofAll, ...ofLanes) };
}
