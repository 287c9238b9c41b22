// The pages of the Models screen.

import type { Api, Overview, Provider } from '../../../api/types';
import { apiOf, baseUrlOf, hostOf } from '../../../run/settings/address';
import { knownModels } from '../../../run/settings/shortlist';

export interface ServerPage {
  kind: 'server';
  id: string;
  title: string;
  api: Api;
  base_url: string;
  /** `null` for a server that the user names. */
  preset: Provider | null;
  /** Its models, if the search for servers has just listed them. */
  models?: string[];
}

export type Page = ServerPage | { kind: 'yours' | 'local' | 'prices'; id: string; title: string };

export const YOURS: Page = { kind: 'yours', id: 'yours', title: 'Your models' };
export const LOCAL: Page = { kind: 'local', id: 'local', title: 'Inside Passlight' };
export const PRICES: Page = { kind: 'prices', id: 'prices', title: 'Prices' };
export const ANY_SERVER = ownPage('openai', '', 'Any other server');

export function presetPage(preset: Provider): ServerPage {
  const { id, title, api, base_url } = preset;
  return { kind: 'server', id, title, api, base_url, preset };
}

/** A page for each server that the user has a model on, and that is not a preset. */
export function ownServerPages(overview: Overview): ServerPage[] {
  const pages = knownModels(overview).flatMap((model) => {
    const [api, url] = [apiOf(model.spec), baseUrlOf(model, overview.providers)];
    const isPreset = overview.providers.some(({ base_url }) => base_url === url);
    return api && url && !isPreset ? ownPage(api, url, hostOf(url)) : [];
  });
  return [...new Map(pages.map((page) => [page.id, page])).values()];
}

function ownPage(api: Api, base_url: string, title: string): ServerPage {
  return { kind: 'server', id: `${api} ${base_url}`, title, api, base_url, preset: null };
}
