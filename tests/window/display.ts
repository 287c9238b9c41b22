// WebDriver sees only the page. These reach the window around it, through the X display.

import { execFileSync, spawnSync } from 'node:child_process';

function linesFrom(...args: string[]): string[] {
  return String(spawnSync('xdotool', args).stdout).split('\n').filter(Boolean);
}

function windows(): string[] {
  return linesFrom('search', '--onlyvisible', '--name', 'Passlight$');
}

/** A window that closes while it is being asked has no title, and is left out. */
export function windowTitles(): string[] {
  return windows().flatMap((id) => linesFrom('getwindowname', id));
}

/** The keys are named as xdotool names them, such as `ctrl+o`. */
export function pressNatively(...keys: string[]): void {
  execFileSync('xdotool', ['windowfocus', '--sync', windows()[0], 'key', ...keys]);
}
