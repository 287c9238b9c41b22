import { refuse } from '../../problem';
import type {
  Endpoint,
  Finding,
  Hash,
  JsonValue,
  McpExchange,
  Message,
  ModelCall,
  ModelInput,
  PromptToken,
  ReplyToken,
  Response,
  Snapshot,
  Step,
  StepPath,
  ToolSpec,
  ViewerCall,
  ViewerLog,
  Wire,
} from '../../types';

const NO_MODEL_WIRE: Wire = {
  endpoint: null,
  sent: '',
  curl: null,
  response: null,
  prompt_tokens: [],
  reply_tokens: [],
};

export function missing(): never {
  return refuse('That is not in this page.', 'Export the run again, with all that belongs to it.');
}

/** Reads a run's blobs as the engine's store would. */
export class RecordedRun {
  readonly findings: Finding[];
  readonly #steps: Step[];
  readonly #log: ViewerLog;

  constructor(steps: Step[], findings: Finding[], log: ViewerLog) {
    this.findings = findings;
    this.#steps = steps;
    this.#log = log;
  }

  modelCall(path: StepPath): ModelCall {
    const { messages, resent, tools, schema, stack, form, sent } = this.#callAt(path);
    return {
      messages: this.#chain<Message>(messages),
      resent,
      tools: this.#chain<ToolSpec>(tools),
      schema: this.#item(schema),
      stack: stack === null ? null : this.#chain<Message>(stack),
      form: this.#item(form),
      sent: this.#chain<string>(sent).join(''),
    };
  }

  wire(path: StepPath): Wire {
    const exchange = this.#item<McpExchange>(this.#log.calls[path]?.receipt.exchange ?? null);
    if (exchange) return { ...NO_MODEL_WIRE, exchange };
    const { endpoint, sent, receipt } = this.#callAt(path);
    return {
      endpoint: this.#item<Endpoint>(endpoint),
      sent: this.#chain<string>(sent).join(''),
      curl: null,
      response: this.#item<Response>(receipt.response),
      prompt_tokens: this.#chain<PromptToken[]>(receipt.prompt_tokens).flat(),
      reply_tokens: this.#item<ReplyToken[]>(receipt.reply_tokens) ?? [],
    };
  }

  /** A page need not hold the scenario's files. */
  snapshot(hash: Hash | undefined): Snapshot {
    const held = hash && this.#log.blobs[hash] ? this.#item<Snapshot>(hash) : null;
    return held ?? { files: {}, mcp_tools: {} };
  }

  raw(hashes: Hash[]): JsonValue[] {
    return hashes.flatMap((hash) => this.#chain(hash));
  }

  #callAt(path: StepPath): ModelInput & ViewerCall {
    const action = this.#steps.find((step) => step.path === path)?.action;
    const call = this.#log.calls[path];
    return action?.kind === 'model' && call ? { ...action, ...call } : missing();
  }

  /** A hash names an item and all before it, so a list is read from its end. */
  #chain<Item = JsonValue>(head: Hash | null): Item[] {
    const items: Item[] = [];
    for (let hash = head; hash;) {
      const [previous, item] = this.#log.blobs[hash] ?? missing();
      items.push(item as Item);
      hash = previous;
    }
    return items.reverse();
  }

  #item<Item = JsonValue>(hash: Hash | null): Item | null {
    return this.#chain<Item>(hash).at(-1) ?? null;
  }
}
