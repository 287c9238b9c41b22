import type { KeyPlace } from '../../api/types';

export function describeKey(key: KeyPlace): string {
  switch (key.place) {
    case 'none':
      return 'No key is saved.';
    case 'environment':
      return `The key comes from ${key.variable} in the environment, which wins over a saved one.`;
    case 'keyring':
      return 'The key is in this computer’s keyring.';
    case 'memory':
      return `The key is kept only until Passlight exits, because ${key.reason}.`;
  }
}
