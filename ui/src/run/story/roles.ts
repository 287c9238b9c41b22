import type { Author, Role } from '../../api/types';

/** What each role is called, and whose words a model takes it for. */
export const ROLES: Record<Role, { label: string; author: Author }> = {
  system: { label: 'System prompt', author: 'host' },
  user: { label: 'User message', author: 'you' },
  assistant: { label: 'Model message', author: 'model' },
  tool: { label: 'Tool result', author: 'tool' },
};
