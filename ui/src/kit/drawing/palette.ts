import type { Author } from '../../api/types';

type Colour =
  Author | `${Author}-tint` | 'surface' | 'well' | 'line' | 'line-strong' | 'text' | 'muted';

export type Palette = (name: Colour) => string;

export const FOLLOWING_THE_THEME: Palette = (name) => `var(--${name})`;

/** A saved file has no theme to follow, so it gets the colours as they are now. */
export const AS_NOW: Palette = (name) =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

export const SANS = 'Inter, Helvetica, Arial, sans-serif';
export const MONO = "'JetBrains Mono', Menlo, Consolas, 'DejaVu Sans Mono', monospace";
