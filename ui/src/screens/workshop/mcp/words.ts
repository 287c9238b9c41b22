// The words for an MCP server.

import type { McpServer } from '../../../api/types';
import { list } from '../../../kit/text/format';

export function stateOf({ is_agreed, is_running, is_program }: McpServer): string {
  if (!is_agreed) return 'Not agreed to yet';
  if (is_program) return is_running ? 'Running' : 'Starts when needed';
  return is_running ? 'Connected' : 'Connects when needed';
}

export function describeSecrets({ secrets, secrets_place }: McpServer): string | null {
  if (secrets.length === 0) return null;
  const subject = `${list(secrets)} ${secrets.length === 1 ? 'is' : 'are'}`;
  switch (secrets_place.place) {
    case 'none':
      return `${subject} not saved any more. Paste the server’s JSON again.`;
    case 'environment':
      return `${subject} taken from ${secrets_place.variable} in the environment.`;
    case 'keyring':
      return `${subject} in this computer’s keyring.`;
    case 'memory':
      return `${subject} kept only until Passlight exits, because ${secrets_place.reason}.`;
  }
}

/** Spells out characters that are unseen or reorder the text, which could disguise a command. */
export function withNothingHidden(launch: string): string {
  return launch.replace(
    /(?!\n)[\p{Cc}\p{Cf}]/gu,
    (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16)}}`,
  );
}
