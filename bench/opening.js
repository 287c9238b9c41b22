// Opens one run from the Library, steps through it, and prints the times. opening.py has the method.

/* global document, requestAnimationFrame, KeyboardEvent, stopwatch */

import { chromium } from '@playwright/test';

/** Runs in the page, so that no time goes to talking with the browser. */
function installStopwatch() {
  const PATIENCE_MS = 300_000;
  /** About the rate at which a held key repeats. */
  const FRAMES_BETWEEN_KEYS = 2;

  const slider = () => document.querySelector('[role=slider]');
  const position = () => Number(slider()?.ariaValueNow);
  const currentStep = () => document.querySelector('[role=option][aria-selected=true]');

  /** Does something as a frame begins, and gives the milliseconds until that frame is painted. */
  const inFrame = (act = () => {}) =>
    new Promise((resolve) =>
      requestAnimationFrame(() => {
        const began = performance.now();
        act();
        // A message is handled only after the frame's layout and paint.
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now() - began);
        port2.postMessage(null);
      }),
    );

  async function until(what, holds) {
    const deadline = performance.now() + PATIENCE_MS;
    while (!(await holds())) {
      if (performance.now() > deadline) throw new Error(`Waited in vain for ${what}.`);
      await inFrame();
    }
  }

  /** Gives the milliseconds, or null if the cursor did not move in that frame. */
  async function step(by) {
    const key = by > 0 ? 'ArrowRight' : 'ArrowLeft';
    let from, left;
    const milliseconds = await inFrame(() => {
      [from, left] = [position(), currentStep()];
      const press = new KeyboardEvent('keydown', { key, bubbles: true, cancelable: true });
      document.activeElement.dispatchEvent(press);
    });
    const hasMoved = position() === from + by && currentStep() && currentStep() !== left;
    return hasMoved ? milliseconds : null;
  }

  async function timeOpening({ timeStamp: clickedAt }) {
    await until('a step', currentStep);
    await until('a key to work', async () => (await step(position() > 1 ? -1 : 1)) !== null);
    const steppable = performance.now() - clickedAt;
    await until('the whole run', () => !document.querySelector('[data-partial]'));
    const whole = performance.now() - clickedAt;
    return { steppable, whole, steps: Number(slider().ariaValueMax) };
  }

  globalThis.stopwatch = {
    awaitClick() {
      if (currentStep()) throw new Error('Steps are on screen before the click.');
      const clicked = new Promise((resolve) => document.addEventListener('click', resolve, true));
      this.opening = clicked.then(timeOpening);
    },

    /** `share` says where in the run the cursor should be, from 0 to 1. */
    async timeSteps({ share, by, presses }) {
      await inFrame();
      if (Math.abs(position() / slider().ariaValueMax - share) > 0.1)
        throw new Error(`Step ${position()} is not at ${share} of the run.`);
      const times = [];
      while (times.length < presses) {
        for (let frame = 1; frame < FRAMES_BETWEEN_KEYS; frame++) await inFrame();
        const milliseconds = await step(by);
        if (milliseconds === null) throw new Error(`A key did not step at ${position()}.`);
        times.push(milliseconds);
      }
      return times;
    },
  };
}

async function measure(page, { address, title, presses }) {
  const timeSteps = (share, by) =>
    page.evaluate((steps) => stopwatch.timeSteps(steps), { share, by, presses });

  await page.addInitScript(installStopwatch);
  await page.goto(address);
  await page.getByRole('slider').waitFor();
  // If the app began on this run, the click would find it loaded.
  if (await page.getByText(title).count()) throw new Error('The run is open before the click.');
  await page.getByRole('button', { name: 'Library', exact: true }).click();
  const row = page.getByRole('button', { name: title, exact: true });
  await row.waitFor();

  await page.evaluate(() => stopwatch.awaitClick());
  await row.click();
  const opening = await page.evaluate(() => stopwatch.opening);

  await page.keyboard.press('Home');
  const start = await timeSteps(0, 1);
  await page.getByRole('slider').click();
  const middle = await timeSteps(0.5, 1);
  await page.keyboard.press('End');
  const end = await timeSteps(1, -1);
  return { ...opening, start, middle, end };
}

const job = JSON.parse(process.argv[2]);
const browser = await chromium.launch({ executablePath: job.browser });
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(300_000);
  console.log(JSON.stringify(await measure(page, job)));
} finally {
  await browser.close();
}
