// Runs a command on a virtual display with a D-Bus session of its own, as the real window needs.

import { spawnSync } from 'node:child_process';

if (process.platform !== 'linux') {
  console.log('Skipped: the window is driven through WebKitWebDriver, which only Linux has.');
  process.exit(0);
}

const display = ['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1920x1200x24'];
const { status, error } = spawnSync(
  'dbus-run-session',
  ['--', ...display, ...process.argv.slice(2)],
  {
    stdio: 'inherit',
    env: { ...process.env, GDK_BACKEND: 'x11', NO_AT_BRIDGE: '1' },
  },
);
if (error)
  console.error(`${error.message}. Install dbus-x11, xvfb, xdotool and webkit2gtk-driver.`);
process.exit(status ?? 1);
