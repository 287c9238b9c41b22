import { refuse } from '../../../api/problem';
import type { KeyPlace, LiveTools, SearchEngine } from '../../../api/types';
import { hostOf } from '../../../run/settings/address';

/** The settings of the live tools as they are typed. */
interface LiveForm {
  on: boolean;
  search: SearchEngine;
  searxngUrl: string;
  contact: string;
  /** A new key for Tavily. It is no setting, and never comes back from the engine. */
  key: string;
}

export function toForm({ on, search, searxng_url, contact }: LiveTools): LiveForm {
  return { on, search, searxngUrl: searxng_url ?? '', contact: contact ?? '', key: '' };
}

/** Throws a Problem now for what would otherwise stop the next run. */
export function toLiveTools(form: LiveForm, savedKey: KeyPlace): LiveTools {
  const { on, search } = form;
  if (on && search === 'tavily' && savedKey.place === 'none' && !form.key.trim()) {
    refuse('Searching with Tavily needs a key.', 'Paste one, or search Wikipedia instead.');
  }
  return {
    on,
    search,
    searxng_url: form.searxngUrl.trim() || null,
    contact: form.contact.trim() || null,
  };
}

/** For each live tool: who is contacted, and what they learn. */
export function contacts({ search, searxngUrl }: LiveForm): [tool: string, told: string][] {
  const searched = {
    wikipedia: 'Wikipedia (en.wikipedia.org) gets the words that the model searches for.',
    searxng: `${hostOf(searxngUrl.trim()) || 'Your SearXNG server'} gets the search words, and passes them to its search engines.`,
    tavily: 'Tavily (api.tavily.com) gets the search words and your key. It may charge for them.',
  };
  return [
    ['get_weather', 'The US National Weather Service (api.weather.gov) gets the coordinates.'],
    ['search_internet', searched[search]],
    ['fetch_page', 'Any public web page that the model names. Private addresses are refused.'],
  ];
}
