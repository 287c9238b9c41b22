import type { Setup } from '../../api/types';

/** Whether the model's replies were written beforehand. Then tokens, costs and times mean nothing. */
export function isScripted({ model }: Setup): boolean {
  return model === 'scripted';
}
