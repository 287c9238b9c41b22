/** Makes a queue: each piece of work starts when the one before it has ended, well or badly. */
export function takingTurns(): <Value>(work: () => Value | Promise<Value>) => Promise<Value> {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => (last = last.then(work, work));
}
