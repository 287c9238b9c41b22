import type { Host } from '../host';
import { httpHost } from './http';
import { insideTauri, tauriHost } from './tauri';

export function chooseHost(): Host {
  return insideTauri() ? tauriHost : httpHost;
}
