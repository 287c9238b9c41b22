import type { Overview, ViewerData } from '../../types';

/** The screens expect an overview. A page has no servers, keys or settings, so most of it is empty. */
export function overviewOf({ bots, scenarios, local_models }: ViewerData): Overview {
  return {
    bots,
    scenarios,
    local_models,
    examples: [],
    providers: [],
    keys: [],
    search_key: { origin: '', key: { place: 'none' } },
    downloads: [],
    machine: { memory_bytes: 0, runs_on: '' },
    warnings: [],
    settings: {
      model: '',
      base_url: null,
      temperature: null,
      seed: null,
      max_passes: 0,
      retries: 0,
      timeout_seconds: 0,
      token_budget: null,
      memory_tokens: null,
      probabilities: false,
      live: { on: false, search: 'wikipedia', searxng_url: null, contact: null },
      lanes: [],
      shortlist: [],
    },
  };
}
