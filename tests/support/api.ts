import type { Call } from '../../ui/src/api/call';
import type { Engine } from './engine';

/** The service's API, for setting up what a test is not about. */
export function callOn({ url }: Engine): Call {
  const token = new URLSearchParams(new URL(url).hash.slice(1)).get('token');
  return async (command) => {
    const response = await fetch(new URL('/api/call', url), {
      method: 'POST',
      headers: { Authorization: `Bearer ${token}`, 'Content-Type': 'application/json' },
      body: JSON.stringify(command),
    });
    if (!response.ok) throw new Error(`${command.command}: ${await response.text()}`);
    return (await response.json()).value;
  };
}
