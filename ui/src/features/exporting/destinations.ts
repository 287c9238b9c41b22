import type { ExportFormat } from '../../api/types';

export type Destination = ExportFormat | 'collector';

export const DESTINATIONS: { id: Destination; title: string; detail: string }[] = [
  {
    id: 'html',
    title: 'Web page',
    detail: 'One HTML file that anyone can step through, offline or on a course page.',
  },
  {
    id: 'passlight',
    title: 'Passlight file',
    detail: 'Every step as it was logged. Import it into any Passlight.',
  },
  { id: 'markdown', title: 'Markdown', detail: 'A transcript for notes or a bug report.' },
  {
    id: 'python',
    title: 'Python script',
    detail:
      'The agent’s prompt, tools and loop, for any OpenAI-compatible server. It runs the tools outside the sandbox.',
  },
  { id: 'otlp', title: 'OTLP file', detail: 'OpenTelemetry spans with GenAI attributes, as JSON.' },
  {
    id: 'collector',
    title: 'OTLP collector',
    detail: 'Sends those spans to Phoenix, Langfuse, Jaeger or the like.',
  },
];

export function holdsNotes(destination: Destination): boolean {
  return destination === 'html' || destination === 'passlight' || destination === 'markdown';
}
