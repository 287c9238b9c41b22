// WebDriver sees only the page. These reach the window around it, through the X display.

import { execFileSync, spawnSync } from 'node:child_process';

function windows(): string[] {
  const search = ['search', '--onlyvisible', '--name', 'Passlight$'];
  return String(spawnSync('xdotool', search).stdout).split('\n').filter(Boolean);
}

function xdotool(...args: string[]): string {
  return execFileSync('xdotool', args, { encoding: 'utf8' }).trim();
}

export function windowTitles(): string[] {
  return windows().map((id) => xdotool('getwindowname', id));
}

/** The keys are named as xdotool names them, such as `ctrl+o`. */
export function pressNatively(...keys: string[]): void {
  xdotool('windowfocus', '--sync', windows()[0], 'key', ...keys);
}
