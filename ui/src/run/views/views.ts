import type { Setup } from '../../api/types';
import type { View } from '../state/cursor.svelte';
import { isImported } from '../story/imported';

const VIEWS: { id: View; title: string }[] = [
  { id: 'cards', title: 'Cards' },
  { id: 'sequence', title: 'Sequence' },
  { id: 'waterfall', title: 'Waterfall' },
  { id: 'source', title: 'Source' },
];

/** The host of an imported run was another tool, whose source is not here. */
export function viewsOf(setup: Setup | undefined): typeof VIEWS {
  return VIEWS.filter(({ id }) => id !== 'source' || !setup || !isImported(setup));
}

/** The view that was asked for, or the cards if this run has no such view. */
export function viewIn(wanted: View, setup: Setup | undefined): View {
  return viewsOf(setup).some(({ id }) => id === wanted) ? wanted : 'cards';
}

export function viewAfter(view: View, setup: Setup | undefined): View {
  const views = viewsOf(setup);
  return views[views.findIndex(({ id }) => id === viewIn(view, setup)) + 1]?.id ?? 'cards';
}
