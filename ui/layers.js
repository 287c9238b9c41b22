// Which folder of ui/src may import which. ESLint holds it, for types and lazy imports too.

import { readdirSync } from 'node:fs';

const ROOT = `${import.meta.dirname}/src`;
/** Stands for the files that lie in the folder itself. */
const OWN_FILES = '.';

/**
 * For a folder, what lies in it from the top down. Each may import only those after it.
 *
 * Subfolders that are not listed come first, and cannot import each other. That keeps the screens
 * apart. The folder's own files come even before them, unless they are listed.
 */
const ORDERS = {
  '': ['app', 'screens', 'features', 'run', 'kit', 'testing', 'api'],
  app: ['frame'],
  'screens/compare': ['session', 'ask', 'choose'],
  'screens/models': ['choice'],
  'screens/workshop': [
    'shelf',
    'editor',
    'cases',
    'tools',
    'state',
    'prompts',
    'stages',
    'code',
    'forms',
    'draft',
    'mcp',
  ],
  features: ['library', 'trials', 'exporting', 'lessons', 'setup', 'talk'],
  'features/setup': [OWN_FILES],
  'features/trials': ['state', 'charts', OWN_FILES],
  run: [
    ...['inspector', 'views', 'lane', 'debugging', 'find', 'timeline'],
    ...['origin', 'calls', 'moment', 'notes', 'verdict', 'models', 'diagram', 'plan'],
    ...['state', 'story', 'settings', 'facts', 'files', 'mcp'],
  ],
  'run/debugging': ['fork', 'pause', 'edit'],
  'run/inspector': ['wire', 'context', 'tokens'],
  'run/story': [OWN_FILES],
  'run/views': [OWN_FILES],
  kit: ['values', 'parts', 'state', 'text'],
  api: [OWN_FILES],
  'api/hosts': [OWN_FILES],
};

/** The zones of the rule `import-x/no-restricted-paths`, for a folder and all below it. */
export function zonesIn(folder = '') {
  const path = `${ROOT}/${folder}`.replace(/\/$/, '');
  const subfolders = readdirSync(path, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name);
  const order = ORDERS[folder] ?? [];
  const rankOf = (name) =>
    order.includes(name) ? order.indexOf(name) : name === OWN_FILES ? -2 : -1;
  const filesOf = (name) => (name === OWN_FILES ? `${path}/*` : `${path}/${name}/**`);

  const parts = [OWN_FILES, ...subfolders];
  const zones = parts.flatMap((part) => {
    const barred = parts.filter((other) => other !== part && rankOf(other) <= rankOf(part));
    const message = 'Imports point down only. See ui/layers.js.';
    return barred.length > 0 ? { target: filesOf(part), from: barred.map(filesOf), message } : [];
  });
  return [...zones, ...subfolders.flatMap((name) => zonesIn(folder ? `${folder}/${name}` : name))];
}
