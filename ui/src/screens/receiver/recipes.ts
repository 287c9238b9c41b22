// The lines that point an agent at the receiver.

export type Language = 'python' | 'javascript' | 'environment';

export const LANGUAGES: { id: Language; title: string }[] = [
  { id: 'python', title: 'Python' },
  { id: 'javascript', title: 'JavaScript' },
  { id: 'environment', title: 'Already traced' },
];

export interface Lines {
  title: string;
  text: string;
}

export function recipeFor(language: Language, url: string): Lines[] {
  const traces = `${url}/v1/traces`;
  return { python, javascript, environment }[language](traces);
}

function python(traces: string): Lines[] {
  return [
    {
      title: 'Install',
      text: 'pip install opentelemetry-sdk opentelemetry-exporter-otlp-proto-http openinference-instrumentation-openai',
    },
    {
      title: 'Put this before your agent',
      text: `from openinference.instrumentation.openai import OpenAIInstrumentor
from opentelemetry import trace
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor

exporter = OTLPSpanExporter(endpoint="${traces}")
provider = TracerProvider()
provider.add_span_processor(BatchSpanProcessor(exporter, schedule_delay_millis=500))
trace.set_tracer_provider(provider)
OpenAIInstrumentor().instrument()  # or the one for your framework

with trace.get_tracer("agent").start_as_current_span("my agent"):
    ...  # the calls in here make one run`,
    },
  ];
}

function javascript(traces: string): Lines[] {
  return [
    {
      title: 'Install',
      text: 'npm install @opentelemetry/sdk-trace-node @opentelemetry/exporter-trace-otlp-proto @arizeai/openinference-instrumentation-openai',
    },
    {
      title: 'Put this before your agent',
      text: `import { OpenAIInstrumentation } from '@arizeai/openinference-instrumentation-openai';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { NodeTracerProvider, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-node';
import OpenAI from 'openai';

const exporter = new OTLPTraceExporter({ url: '${traces}' });
const provider = new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] });
provider.register();
new OpenAIInstrumentation().manuallyInstrument(OpenAI); // or the one for your framework

await provider.getTracer('agent').startActiveSpan('my agent', async (span) => {
  // the calls in here make one run
  span.end();
});
await provider.shutdown();`,
    },
  ];
}

function environment(traces: string): Lines[] {
  return [
    {
      title: 'If your agent has OpenTelemetry, start it with these set',
      text: `export OTEL_EXPORTER_OTLP_TRACES_ENDPOINT=${traces}
export OTEL_EXPORTER_OTLP_TRACES_PROTOCOL=http/protobuf
export OTEL_BSP_SCHEDULE_DELAY=500`,
    },
  ];
}
