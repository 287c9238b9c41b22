const TITLES: Record<string, string> = {
  otlp: 'OpenTelemetry',
  'otlp-genai': 'OpenTelemetry GenAI',
  openinference: 'OpenInference',
  'openai-chat': 'OpenAI chat',
  'anthropic-messages': 'Anthropic messages',
  'claude-code': 'Claude Code',
  codex: 'Codex',
  atif: 'ATIF',
  'swe-agent': 'SWE-agent',
  langfuse: 'Langfuse',
  langsmith: 'LangSmith',
  mlflow: 'MLflow',
  inspect: 'Inspect',
  passlight: 'Passlight',
};

/** For a list of what can be imported, which need not name OpenTelemetry twice. */
export const FORMAT_TITLES = Object.values(TITLES).filter(
  (title) => title !== TITLES['otlp-genai'],
);

/** The name of a trace's format, as its makers write it. */
export function formatTitle(format: string): string {
  return TITLES[format] ?? format;
}
