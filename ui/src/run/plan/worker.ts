import type { Author, Worker } from '../../api/types';

/** A sub-agent is the model at work. */
export function authorOfWorker({ kind }: Worker): Author {
  return kind === 'tool' ? 'tool' : 'model';
}

export function workerName(worker: Worker): string {
  if (worker.kind === 'tool') return worker.tool;
  return `${worker.plans ? 'Planner' : 'Sub-agent'}: ${worker.description}`;
}
