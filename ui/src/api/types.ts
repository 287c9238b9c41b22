// Generated from the Rust code. To update: UPDATE_TYPES=1 cargo test --workspace --test service

export type Abilities = { flow: Flow, needs_model: boolean, has_tools: boolean,
/**
 * The model chooses among the tools, so one can be kept from it.
 */
chooses_tools: boolean,
/**
 * The model asks for tools by tool calls. So the tool protocol, the stop rule and result
 * references apply, and the lane can be exported as a script.
 */
makes_tool_calls: boolean, writes_code: boolean,
/**
 * Its answer is a filled-in form.
 */
answers_with_form: boolean,
/**
 * Those that can help it, in a scenario that has them.
 */
aids: Array<Aid>, };

/**
 * What a step sets out to do.
 */
export type Action = { "kind": "group", role: GroupRole, number: number, } | { "kind": "model" } & ModelInput | { "kind": "tool", arguments: JsonValue, decided_by: Author,
/**
 * The arguments that the model gave as references. `arguments` has their values.
 */
links: Array<Link>, } | { "kind": "code", source: string, } | { "kind": "ask", question: string, } | { "kind": "host", text: string, } | { "kind": "decide", text: string, } | { "kind": "dispute", text: string, } | { "kind": "approve", tool: string, arguments: JsonValue, } | { "kind": "recall" } & Recall | { "kind": "plan", tasks: Array<PlannedTask>, } | { "kind": "terminate", agents: Array<string>, } | { "kind": "user", text: string,
/**
 * As `data:` URLs.
 */
images: Array<string>, } | { "kind": "span" };

export type Activity = { "doing": "queued" } | { "doing": "waiting" } | { "doing": "reading", done: number, total: number, } | { "doing": "writing" };

export type Aid = "state" | "repeats" | "sources" | "claims";

/**
 * Its text, its probability, and whether the schema ruled it out.
 */
export type Alternative = [string, number, boolean];

export type Annotation = {
/**
 * Empty for a note on the run as a whole.
 */
path: StepPath, text: string, };

/**
 * The answer to the command of the same name.
 */
export type Answer = { "command": "overview", "value": Overview } | { "command": "save_settings", "value": null } | { "command": "start", "value": Comparison } | { "command": "follow_up", "value": Comparison } | { "command": "cancel", "value": null } | { "command": "reply", "value": null } | { "command": "decide", "value": null } | { "command": "pause", "value": null } | { "command": "set_breakpoints", "value": null } | { "command": "go_on", "value": null } | { "command": "fork", "value": Comparison } | { "command": "family", "value": Array<Run> } | { "command": "diff", "value": RunDiff } | { "command": "workspace", "value": Array<WorkspaceFile> } | { "command": "open", "value": OpenComparison } | { "command": "model_call", "value": ModelCall } | { "command": "wire", "value": Wire } | { "command": "raw", "value": Array<JsonValue> } | { "command": "findings", "value": Array<Finding> } | { "command": "judge", "value": Array<Run> } | { "command": "judge_trials", "value": number } | { "command": "decide_verdict", "value": Run } | { "command": "library", "value": LibraryPage } | { "command": "matching", "value": Array<string> } | { "command": "facets", "value": Array<Facet> } | { "command": "star", "value": null } | { "command": "tag", "value": null } | { "command": "annotate", "value": null } | { "command": "rename", "value": null } | { "command": "delete", "value": null } | { "command": "delete_run", "value": null } | { "command": "import", "value": ImportReport } | { "command": "import_text", "value": ImportReport } | { "command": "cancel_import", "value": null } | { "command": "receiver", "value": ReceiverStatus } | { "command": "start_receiver", "value": ReceiverStatus } | { "command": "stop_receiver", "value": null } | { "command": "secrets", "value": Array<Secret> } | { "command": "open_masked", "value": OpenComparison } | { "command": "count_notes", "value": number } | { "command": "export", "value": ExportedFile } | { "command": "push", "value": number } | { "command": "estimate_trials", "value": Estimate } | { "command": "start_trials", "value": TrialSet } | { "command": "resume_trials", "value": TrialSet } | { "command": "cancel_trials", "value": null } | { "command": "delete_trials", "value": null } | { "command": "trial_sets", "value": TrialSets } | { "command": "trial_report", "value": TrialReport } | { "command": "masked_trial_report", "value": TrialReport } | { "command": "trials_csv", "value": string } | { "command": "lessons", "value": LessonShelf } | { "command": "open_lesson", "value": OpenLesson } | { "command": "copy_lesson", "value": string } | { "command": "add_lesson_folder", "value": null } | { "command": "remove_lesson_folder", "value": null } | { "command": "hearing", "value": Hearing } | { "command": "audience", "value": Audience } | { "command": "save_progress", "value": null } | { "command": "save_vote", "value": null } | { "command": "reset_audience", "value": null } | { "command": "talk", "value": Talk } | { "command": "save_running_order", "value": Array<TalkItem> } | { "command": "pin_rehearsal", "value": null } | { "command": "understudy", "value": Understudy } | { "command": "check_readiness", "value": Array<ReadinessCheck> } | { "command": "write_pack", "value": PackReport } | { "command": "load_pack", "value": PackReport } | { "command": "cancel_pack", "value": null } | { "command": "scenarios", "value": ScenarioShelf } | { "command": "new_scenario", "value": string } | { "command": "add_scenario_folder", "value": string } | { "command": "forget_scenario", "value": null } | { "command": "scenario_texts", "value": ScenarioTexts } | { "command": "check_scenario", "value": ScenarioCheck } | { "command": "edit_scenario", "value": string } | { "command": "save_scenario_file", "value": SavedFile } | { "command": "try_tool", "value": TriedTool } | { "command": "read_cases", "value": CaseTable } | { "command": "agent_script", "value": ExportedFile } | { "command": "scenario_of_run", "value": ScenarioOfRun | null } | { "command": "mcp_servers", "value": Array<McpServer> } | { "command": "add_mcp_servers", "value": McpAdded } | { "command": "agree_to_mcp_server", "value": null } | { "command": "list_mcp_tools", "value": McpListing } | { "command": "trust_mcp_tools", "value": null } | { "command": "stop_mcp_server", "value": null } | { "command": "remove_mcp_server", "value": null } | { "command": "describe_server", "value": ServerInfo } | { "command": "list_models", "value": Array<string> } | { "command": "test_connection", "value": Array<ConnectionCheck> } | { "command": "find_servers", "value": Array<FoundServer> } | { "command": "save_key", "value": KeyPlace } | { "command": "save_search_key", "value": KeyPlace } | { "command": "forget_key", "value": null } | { "command": "find_local", "value": Array<LocalModel> } | { "command": "download", "value": null } | { "command": "cancel_download", "value": null } | { "command": "delete_model", "value": null } | { "command": "prices", "value": Array<PriceRow> } | { "command": "price_of", "value": Price | null } | { "command": "save_price", "value": null } | { "command": "remove_price", "value": null };

export type AnswerCount = { case: number, answer: string | null, result: TrialResult, runs: number, };

/**
 * A model's spec is this, a colon, and its name.
 */
export type Api = "openai" | "openai-responses" | "anthropic" | "gemini" | "ollama";

export type Aspect = "input" | "output";

export type Audience = {
/**
 * By the lesson's id.
 */
lessons: { [key in string]: LessonProgress },
/**
 * On "Is this an agent?", by the run's id.
 */
votes: { [key in string]: Vote }, };

/**
 * Who really wrote something, or decided it.
 */
export type Author = "you" | "host" | "model" | "tool";

export type Bot = "program" | "plain" | "structured" | "workflow" | "agent" | "code" | "planner";

export type BotInfo = { id: Bot, title: string, tagline: string, source: BotSource, };

/**
 * The text, with the lines of what is no step. The gate records the line of each step.
 */
export type BotSource = { text: string,
/**
 * Where the prompt comes in.
 */
start: number | null,
/**
 * Where a stage is skipped.
 */
skip: number | null,
/**
 * Where a cell's output goes back to the model.
 */
output: number | null,
/**
 * Where the bot ends for each reason. For any other, it leaves by the `?` of its last step.
 */
exits: Array<[StopReason, number]>, };

export type Breakpoints = {
/**
 * Pause before the first effect, so that the run can be stepped.
 */
at_start: boolean, before_model: boolean,
/**
 * The names of tools.
 */
before_tools: Array<string>, on_error: boolean, };

export type Budget = { amount: string,
/**
 * The total, divided by the budget.
 */
share: number, };

export type BuiltInTool = {
/**
 * Such as `money`. In `tools`, it stands for all of its tools.
 */
group: string, spec: ToolSpec,
/**
 * Whether it works only while live tools are on.
 */
is_live: boolean, };

export type CaseColumn = { heading: string, role: ColumnRole,
/**
 * Its first cell that is not empty.
 */
sample: string, };

export type CaseInfo = { id: string, title: string, prompt: string, facts: JsonValue, kind: string | null,
/**
 * The virtual workspace that it begins with.
 */
workspace: string | null,
/**
 * Each follows the one before.
 */
follow_ups: Array<FollowUpInfo>, };

/**
 * Cases from a spreadsheet.
 */
export type CaseTable = { columns: Array<CaseColumn>,
/**
 * Each is ready to be appended to `cases`.
 */
cases: Array<JsonValue>,
/**
 * How the table was read, and which rows were left out.
 */
notes: Array<string>, };

/**
 * What a tool did to a file of the virtual workspace.
 */
export type Change = { path: string,
/**
 * `None` if the file is new or was not text.
 */
before: string | null,
/**
 * `None` if it was deleted.
 */
after: string | null, };

export type Check = {
/**
 * Such as "Each person pays".
 */
label: string, expected: string,
/**
 * `None` if the reply commits to no one answer.
 */
found: string | null, passed: boolean,
/**
 * It has neither passed nor failed.
 */
unclear?: boolean, };

/**
 * It has no `Debug` and is never saved, because a header can hold a key.
 */
export type Collector = {
/**
 * `/v1/traces` is added unless it ends like that.
 */
url: string,
/**
 * Each like `Authorization: Basic …`.
 */
headers: Array<string>, };

export type ColumnRole = "prompt" | "answer" | "id" | "title" | "fact" | "skip";

/**
 * It has no `Debug`, because it can hold a key.
 */
export type Command = { "command": "overview" } | { "command": "save_settings", settings: Settings, } | { "command": "start", request: StartRequest, } | { "command": "follow_up", request: FollowUpRequest, } | { "command": "cancel", comparison: string, } | { "command": "reply", run: string, path: StepPath, text: string | null, } | { "command": "decide", run: string, path: StepPath, decision: Decision, } | { "command": "pause", comparison: string, } | { "command": "set_breakpoints", comparison: string, breakpoints: Breakpoints, } | { "command": "go_on", run: string, path: StepPath, order: GoOn, } | { "command": "fork", request: ForkRequest, } | { "command": "family", run: string, } | { "command": "diff", left: string, right: string, } | { "command": "workspace", scenario: string, name: string, run: string | null, } | { "command": "open", comparison: string,
/**
 * Of a longer run that has ended, only this many are given.
 */
most_steps?: number, } | { "command": "model_call", run: string, path: StepPath, } | { "command": "wire", run: string, path: StepPath, } | { "command": "raw", run: string, hashes: Array<Hash>, } | { "command": "findings", run: string, } | { "command": "judge", run: string, facts?: JsonValue, } | { "command": "judge_trials", set: string, } | { "command": "decide_verdict", run: string, correct: boolean | null, } | { "command": "library", search: string, filter: Filter, offset: number, limit: number, } | { "command": "matching", search: string, filter: Filter, } | { "command": "facets", without_trials: boolean, } | { "command": "star", comparison: string, starred: boolean, } | { "command": "tag", comparison: string, tags: Array<string>, } | { "command": "annotate", run: string, note: Annotation, } | { "command": "rename", comparison: string, title: string, } | { "command": "delete", comparisons: Array<string>,
/**
 * Leaves erasing the remains, which rewrites the library, to the last of several deletes.
 */
more_follow?: boolean, } | { "command": "delete_run", run: string, } | { "command": "import", id: string, paths: Array<string>, } | { "command": "import_text", id: string, text: string, } | { "command": "cancel_import", id: string, } | { "command": "receiver" } | { "command": "start_receiver", port: number, } | { "command": "stop_receiver" } | { "command": "secrets", selection: Selection, } | { "command": "open_masked", run: string, } | { "command": "count_notes", selection: Selection, } | { "command": "export", selection: Selection, format: ExportFormat, mask: boolean,
/**
 * Without it, the user's notes go only into a Passlight file that is not masked.
 */
notes?: boolean, } | { "command": "push", selection: Selection, collector: Collector, mask: boolean, } | { "command": "estimate_trials", request: TrialRequest, } | { "command": "start_trials", request: TrialRequest, } | { "command": "resume_trials", set: string, retries_failed: boolean, } | { "command": "cancel_trials", set: string, } | { "command": "delete_trials", set: string, } | { "command": "trial_sets" } | { "command": "trial_report", set: string, } | { "command": "masked_trial_report", set: string, } | { "command": "trials_csv", set: string, } | { "command": "lessons" } | { "command": "open_lesson", lesson: string, } | { "command": "copy_lesson", lesson: string, folder: string | null, } | { "command": "add_lesson_folder", folder: string, } | { "command": "remove_lesson_folder", folder: string, } | { "command": "hearing", run: string, } | { "command": "audience" } | { "command": "save_progress", lesson: string, progress: LessonProgress, } | { "command": "save_vote", run: string, vote: Vote, } | { "command": "reset_audience" } | { "command": "talk" } | { "command": "save_running_order", items: Array<TalkItem>,
/**
 * The items as the caller last saw them. What has changed elsewhere since is then kept too.
 */
base?: Array<TalkItem>, } | { "command": "pin_rehearsal", comparison: string, pinned: boolean, } | { "command": "understudy", comparison: string, } | { "command": "check_readiness", scenario: string, settings: Settings, } | { "command": "write_pack", folder: string, model: string | null, } | { "command": "load_pack", folder: string, } | { "command": "cancel_pack" } | { "command": "scenarios" } | { "command": "new_scenario", name: string, parent: string | null, copy_of: string | null, } | { "command": "add_scenario_folder", folder: string, } | { "command": "forget_scenario", scenario: string, } | { "command": "scenario_texts", scenario: string, } | { "command": "check_scenario", scenario: string, texts: ScenarioTexts, runs_code: boolean, } | { "command": "edit_scenario", toml: string, edits: Array<TomlEdit>, } | { "command": "save_scenario_file", request: SaveFile, } | { "command": "try_tool", request: TryTool, } | { "command": "read_cases", base64: string, roles: Array<ColumnRole> | null, taken_ids: Array<string>,
/**
 * The facts that the scenario's judge takes. A column with such a heading is no answer.
 */
known_facts?: Array<string>, } | { "command": "agent_script", scenario: string, } | { "command": "scenario_of_run", run: string, } | { "command": "mcp_servers" } | { "command": "add_mcp_servers", json: string, } | { "command": "agree_to_mcp_server", name: string, launch: string, } | { "command": "list_mcp_tools", name: string, } | { "command": "trust_mcp_tools", name: string, tools: Array<string>, } | { "command": "stop_mcp_server", name: string, } | { "command": "remove_mcp_server", name: string, } | { "command": "describe_server", server: ServerAddress, } | { "command": "list_models", server: ServerAddress, } | { "command": "test_connection", server: ServerAddress, model: string | null, } | { "command": "find_servers" } | { "command": "save_key", server: ServerAddress, key: string, } | { "command": "save_search_key", key: string, } | { "command": "forget_key", origin: string, } | { "command": "find_local", place: string, } | { "command": "download", spec: string, } | { "command": "cancel_download", spec: string, } | { "command": "delete_model", spec: string, } | { "command": "prices" } | { "command": "price_of", model: ModelAddress, } | { "command": "save_price", server: string, model: string, price: Price, } | { "command": "remove_price", server: string, model: string, };

/**
 * Runs that were started together on one prompt, one per lane. A run made
 * alone is a comparison with one lane. Each follow-up adds a run to every lane.
 */
export type Comparison = { id: string, title: string,
/**
 * Microseconds since 1970.
 */
created_at: number, origin: Origin, runs: Array<Run>, starred: boolean, tags: Array<string>, };

export type Conclusion = { sentence: string,
/**
 * The lane that it names as the simplest that did as well as the best.
 */
lane: number | null, };

export type ConnectionCheck = { label: string,
/**
 * What was found, if this stage passed.
 */
finding: string, problem: Problem | null, };

/**
 * What the user says to a call that needs approval.
 */
export type Decision = { "decision": "allow" } | { "decision": "edit", arguments: JsonValue, } | { "decision": "deny", reason: string | null, };

/**
 * Two steps that correspond, or one that the other run does not have.
 */
export type DiffRow = { left: Step | null, right: Step | null,
/**
 * In what the two differ. Times, token counts, ids and sources do not count.
 */
differs_in: Array<Aspect>, };

export type Difference = "model" | "server" | "temperature" | "seed" | "system-prompt" | "tool-protocol" | "stop-rule" | "references" | "tools" | "memory" | "aids" | "examples";

export type Download = { spec: string, state: DownloadState, };

export type DownloadState = { "state": "going", preparation: Preparation, } | { "state": "done" } | { "state": "cancelled" } | { "state": "failed", problem: Problem, };

/**
 * One change to the input or the output of a step.
 */
export type Edit = { "kind": "messages", messages: Array<Message>, } | { "kind": "arguments", arguments: JsonValue, } | { "kind": "code", source: string, } | { "kind": "reply", text: string, reasoning: string, tool_calls: Array<ToolCall>, } | { "kind": "result", value: JsonValue, } | { "kind": "error", message: string, };

/**
 * Where a request is posted. It never holds a key.
 */
export type Endpoint = { url: string,
/**
 * Names and values, without the one for the key.
 */
headers: Array<[string, string]>,
/**
 * `None` if no key was sent.
 */
key: KeyHeader | null, };

/**
 * Whatever has no earlier run to go by is unknown.
 */
export type Estimate = { trials: number, runs: number, model_calls: number | null,
/**
 * What the pass limit allows. This one is no guess.
 */
most_model_calls: number,
/**
 * In and out together.
 */
tokens: number | null,
/**
 * In US dollars. Also unknown without a price.
 */
cost: number | null,
/**
 * Known only from the user's own runs of the same model.
 */
seconds: number | null,
/**
 * Whether some of it comes from runs of another model, and so is rougher.
 */
is_from_other_models: boolean, notes: Array<string>, };

export type ExportFormat = "passlight" | "otlp" | "html" | "markdown" | "python";

export type ExportedFile = {
/**
 * A name to propose.
 */
name: string, text: string, };

/**
 * A value to filter by.
 */
export type Facet = { kind: FacetKind, value: string, runs: number, };

export type FacetKind = "source" | "model" | "tool" | "status" | "tag";

/**
 * A run has to meet all that is set.
 */
export type Filter = {
/**
 * `passlight`, or the format that it was imported from.
 */
source: string | null, model: string | null,
/**
 * A tool that it called.
 */
tool: string | null, status: string | null, tag: string | null, starred: boolean,
/**
 * Leaves out the runs of trials, which can be thousands.
 */
without_trials?: boolean,
/**
 * Microseconds since 1970.
 */
since: number | null, before: number | null, };

export type Finding = { kind: FindingKind,
/**
 * Of the tool or the model. For a dispute, what is disputed.
 */
name: string,
/**
 * In order.
 */
steps: Array<StepPath>,
/**
 * What to do about it, if the fault is in how the model is served or asked.
 */
remedy: string | null, };

export type FindingKind = "repeated" | "failed" | "unanswered" | "cut-off" | "call-as-text" | "call-in-reasoning" | "empty-reply" | "claimed-call" | "disputed";

/**
 * How a bot gets from one step to the next.
 */
export type Flow = "function" | "one-call" | "stages" | "loop" | "plan";

export type FollowUpInfo = { prompt: string, facts: JsonValue | null, };

/**
 * Every lane goes on with the model and the switches that it has.
 */
export type FollowUpRequest = { comparison: string, text: string,
/**
 * The typed values behind it. Without them there is no verdict, and a program cannot answer.
 */
facts: JsonValue | null,
/**
 * For all lanes. `None` leaves each lane's as it was.
 */
memory: Memory | null,
/**
 * Only the retries, the timeout, `memory_tokens` and `live` are taken from these.
 */
settings: Settings, breakpoints?: Breakpoints, };

export type Foreign = {
/**
 * Names the step within its trace. Unlike its path, this stays when late spans arrive.
 */
id: string,
/**
 * Blobs with the trace's own records of the step, less what its other fields hold.
 */
raw: Array<Hash>,
/**
 * The trace does not say how long it took, so its duration of 0 means nothing.
 */
untimed: boolean,
/**
 * The model asked for this call, and nothing in the trace shows that it ran.
 */
unanswered: boolean, };

export type ForkChange = { "kind": "resume" } | { "kind": "prompt", text: string, facts: JsonValue | null, } | { "kind": "again", step: StepPath, } | { "kind": "edit", step: StepPath, edit: Edit, } | { "kind": "what-if", step: StepPath, what: WhatIf, };

/**
 * What a fork does differently.
 */
export type ForkKind = "again" | "resume" | "prompt" | "messages" | "arguments" | "code" | "reply" | "result" | "error" | "what-if-fails" | "what-if-nonsense" | "what-if-orders" | "continue" | "earlier-turn";

export type ForkRequest = {
/**
 * A saved run, or one of an example.
 */
run: string, change: ForkChange,
/**
 * From the fork on. `None` keeps the parent's, or takes that of the settings if the parent was scripted.
 */
model: ModelAddress | null,
/**
 * `None` keeps the parent's, as do the next three.
 */
max_passes: number | null, token_budget: number | null, temperature: number | null, seed: number | null,
/**
 * Takes the scenario as it is now, and not the parent's snapshot of it.
 */
uses_current_scenario?: boolean,
/**
 * The retries, the timeout, `probabilities` and `live` are taken from these.
 */
settings: Settings,
/**
 * They hold once the replay is over.
 */
breakpoints?: Breakpoints, };

export type FoundServer = { provider: string, base_url: string, models: Array<string>,
/**
 * Set if it does not answer.
 */
problem: Problem | null, };

/**
 * What the user tells a paused step. After an edit that does not fit, it goes on waiting.
 */
export type GoOn = { edit: Edit | null,
/**
 * Takes the model's seat from now on, and this call too unless it has a reply. `you` is the user.
 */
model: ModelAddress | null, pace: Pace, };

export type Grade = "correct" | "wrong" | "unclear" | "ungrounded";

export type GroupRole = "pass" | "stage" | "branch" | "try" | "phase" | "task" | "agent";

/**
 * Names a blob and everything before it: 128 bits of SHA-256, in hex.
 */
export type Hash = string;

export type Hearing = {
/**
 * From the least demanding definition to the most.
 */
rulings: Array<Ruling>, definitions_disagree: boolean, summary: string, };

/**
 * A place where the words were found.
 */
export type Hit = { run: string,
/**
 * `None` for the title, the prompt, the answer and the like.
 */
path: StepPath | null,
/**
 * The step's.
 */
name: string | null, excerpt: string, };

export type Holds = "yes" | "partly" | "no" | "unknown";

export type ImportProgress = {
/**
 * What the import was started with.
 */
id: string, name: string,
/**
 * From 1.
 */
file: number, files: number,
/**
 * The file's, if it is known.
 */
size: number | null, progress: Progress, };

export type ImportReport = {
/**
 * After a cancel, those that it did not get to are missing.
 */
files: Array<ImportedFile>, cancelled: boolean, };

export type Imported = {
/**
 * Such as `claude-code` or `otlp-genai`.
 */
format: string,
/**
 * The file's name. `None` if it was pasted or received.
 */
file: string | null,
/**
 * What the trace calls its agent or service.
 */
agent: string | null,
/**
 * Blobs with what the trace says of the run as a whole.
 */
raw: Array<Hash>, };

export type ImportedFile = { name: string, format: string | null,
/**
 * These three count runs.
 */
added: number, updated: number, unchanged: number,
/**
 * Of its first run.
 */
comparison: string | null, warnings: Array<string>, error: Problem | null, };

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

export type KeyHeader = { name: string,
/**
 * What comes before the key, such as `Bearer `.
 */
prefix: string,
/**
 * The environment variable that stands for the key.
 */
variable: string, };

export type KeyPlace = { "place": "none" } | { "place": "environment", variable: string, } | { "place": "keyring" } | { "place": "memory", reason: string, };

/**
 * Which design to choose for one kind of request.
 */
export type KindResults = { kind: string,
/**
 * One for each lane.
 */
tallies: Array<Tally>, conclusion: Conclusion, };

/**
 * All but the tallies are of its finished runs alone.
 */
export type LaneResults = { tally: Tally,
/**
 * One for each case.
 */
by_case: Array<Tally>,
/**
 * Commonest first, as are the routes.
 */
answers: Array<AnswerCount>, routes: Array<RouteCount>, tokens: Spread | null, working_ms: Spread | null, cost: Spread | null, bot: string,
/**
 * No two lanes of a set have the same.
 */
title: string, model: string | null, };

/**
 * What is `None` here is taken from the settings of the whole comparison.
 */
export type LaneSettings = {
/**
 * As text, so that an unknown one gets an error which lists the choices.
 */
bot: Bot, model: ModelAddress | null, temperature: number | null, seed: number | null,
/**
 * An `agent` lane has them all. Every lane with a model has `memory`, and `code` and `planner` have `tools_off`.
 */
switches: Switches,
/**
 * Rewritten system prompts, by their id. Those of other scenarios are kept for later.
 */
system_prompts: { [key in string]: string }, };

export type LessonFault = { file: string,
/**
 * From 1. `None` if the file cannot be read at all.
 */
line: number | null, cause: string, };

export type LessonInfo = {
/**
 * A bundled lesson's name, or any other's path.
 */
id: string, is_bundled: boolean, title: string, summary: string, minutes: number, page_titles: Array<string>, };

export type LessonPage<Place> = { phase: Phase, title: string,
/**
 * Markdown. Here and in the quiz, `[[term]]` or `[[words|term]]` links to the glossary.
 */
text: string, show: Place | null,
/**
 * The label of a button that makes the change. Until it is pressed, the page before stays on show.
 */
button: string | null,
/**
 * Invites the learner to run the lane on show in the model's seat.
 */
seat: boolean,
/**
 * Shows the bundled trials in place of a run.
 */
trials: boolean, quiz: Quiz<Place> | null, };

/**
 * A lesson may have been edited since, so its numbers may be out of range.
 */
export type LessonProgress = {
/**
 * From 0.
 */
page: number,
/**
 * For each page, the choice that was picked first.
 */
answers: Array<number | null>, finished: boolean, };

export type LessonShelf = {
/**
 * The bundled ones first.
 */
lessons: Array<LessonInfo>, faults: Array<LessonFault>,
/**
 * Copies go here, and it is always read.
 */
own_folder: string,
/**
 * Those that the user has added.
 */
folders: Array<string>, glossary: Array<Term>, };

export type LessonTab = "context" | "wire" | "tokens";

export type LessonView = "cards" | "sequence" | "waterfall" | "source" | "definitions";

/**
 * Saved comparisons, newest first.
 */
export type LibraryPage = { comparisons: Array<Comparison>,
/**
 * Where their runs hold the words that were searched for.
 */
hits: Array<Hit>, has_more: boolean, };

/**
 * The line of a bot's source that took a step.
 */
export type Line = {
/**
 * A planner's sub-agent runs the agent's source.
 */
bot: string,
/**
 * From 1.
 */
number: number,
/**
 * Names the text that the number counts in.
 */
version: string, };

/**
 * An earlier result, passed on by its reference.
 */
export type Link = { argument: string,
/**
 * As the model wrote it, such as `#b41c07.flights.0.price`.
 */
written: string,
/**
 * The tool step whose result it is.
 */
from: StepPath,
/**
 * The turn that this step is in, if it is an earlier one.
 */
turn: number | null, };

export type LiveTools = {
/**
 * While this is off, no tool contacts anything.
 */
on: boolean, search: SearchEngine,
/**
 * The user's own SearXNG server.
 */
searxng_url: string | null,
/**
 * An e-mail or web address that goes to Wikipedia and the weather service, which ask for one.
 */
contact: string | null, };

export type LocalKind = "catalogue" | "hub" | "file";

export type LocalModel = {
/**
 * Such as `local:starter`.
 */
spec: string, title: string, summary: string, licence: string | null, kind: LocalKind,
/**
 * `None` for a file on disk.
 */
download_bytes: number | null,
/**
 * An estimate of the memory that it needs to run.
 */
memory_bytes: number,
/**
 * What it takes in Passlight's folder, an unfinished download included. Deleting frees this.
 */
disk_bytes: number,
/**
 * Whether it is on this computer already.
 */
ready: boolean,
/**
 * Whether this computer has the memory for it.
 */
fits: boolean, recommended: boolean, };

export type Machine = { memory_bytes: number,
/**
 * What this build runs local models on: the CPU, Metal, CUDA or Vulkan.
 */
runs_on: string, };

export type Mark = { run: string, comparison: string,
/**
 * These three count from 0. The trials take the cases in turn.
 */
trial: number, case: number, lane: number, seed: number | null, result: TrialResult,
/**
 * Whether the user gave that result.
 */
decided_by_user: boolean,
/**
 * The value that the reply commits to, or without a verdict its beginning. `None` if it has none.
 */
answer: string | null, stop_reason: StopReason | null,
/**
 * Why it failed.
 */
error: string | null, model_calls: number, tool_calls: number,
/**
 * In and out together.
 */
tokens: number | null, working_ms: number,
/**
 * In US dollars.
 */
cost: number | null,
/**
 * Its place among its lane's routes, if it finished.
 */
route: number | null, };

/**
 * Nothing has been started or contacted.
 */
export type McpAdded = { names: Array<string>,
/**
 * What was left out or replaced, and where secrets went.
 */
notes: Array<string>, };

export type McpExchange = { server: string,
/**
 * The server's command or URL. It never holds a secret, and nor do the lines.
 */
address: string,
/**
 * In order. If the server had to be started for this call, they begin with the handshake.
 */
lines: Array<McpLine>,
/**
 * Lines beyond the limit, which were not kept.
 */
lines_left_out: number, };

export type McpLine = { kind: McpLineKind, text: string,
/**
 * Bytes at its end that were not kept.
 */
bytes_left_out: number, };

export type McpLineKind = "sent" | "received" | "junk" | "log";

export type McpListing = { server: McpServer,
/**
 * The handshake, and each page of the list.
 */
exchange: McpExchange,
/**
 * Why there is no list.
 */
problem: Problem | null, };

export type McpServer = { name: string,
/**
 * Whether it is a program that Passlight starts. If not, it is reached over HTTP.
 */
is_program: boolean,
/**
 * All that the user agrees to: the command with its variables, or the URL with its headers.
 * A secret reads `${secret:NAME}`.
 */
launch: string, is_agreed: boolean,
/**
 * The names of its secrets.
 */
secrets: Array<string>, secrets_place: KeyPlace,
/**
 * As it last listed them. `None` until it has.
 */
tools: Array<ToolSpec> | null,
/**
 * Those whose calls need no approval.
 */
trusted_tools: Array<string>, is_running: boolean, };

/**
 * How much of a conversation the host sends again with a follow-up.
 */
export type Memory = "off" | "full" | "trimmed";

/**
 * One message of the stack that the host sends to the model.
 */
export type Message = { role: Role, author: Author, text: string, reasoning: string, tool_calls: Array<ToolCall>,
/**
 * For a tool's result: the id of the call that it answers.
 */
call_id: string | null,
/**
 * The model's exact words, when the host parsed the fields above out of them.
 */
raw: string | null,
/**
 * Whether this is part of a worked example, and not of the real conversation.
 */
example: boolean, sealed?: Sealed,
/**
 * As `data:` URLs. Only imported messages have any.
 */
images?: Array<string>,
/**
 * Whether an imported trace marks this result as an error.
 */
failed?: boolean, };

export type ModelAddress = { spec: string, base_url: string | null, };

/**
 * All that a model was given in one call: a `ModelInput` with its blobs read.
 */
export type ModelCall = { messages: Array<Message>,
/**
 * How many of the messages an earlier model call of the run had sent too.
 * `None` for the first call.
 */
resent: number | null, tools: Array<ToolSpec>, schema: JsonValue | null,
/**
 * The bot's own messages, if the host had to fit them to the model. An edit changes these.
 */
stack: Array<Message> | null,
/**
 * The schema that the bot asked for. Unlike `schema`, it is never that of the prompt protocol.
 */
form: JsonValue | null,
/**
 * A server's JSON body, or the flat text that a local model read.
 */
sent: string, };

/**
 * The input of a model call. The bulky parts are hashes of blobs, so that a
 * stack that is sent on every pass is still stored only once.
 */
export type ModelInput = { message_count: number,
/**
 * How tools were offered, if any were.
 */
protocol: ToolProtocol | null, messages: Hash | null, tools: Hash | null,
/**
 * The schema that the reply had to follow, if any.
 */
schema: Hash | null,
/**
 * The request exactly as it was sent.
 */
sent: Hash | null, endpoint: Hash | null,
/**
 * The bot's own messages, before the host fitted them to the model.
 */
stack: Hash | null,
/**
 * The schema that the bot asked for, whether or not the model could be held to it.
 */
form: Hash | null,
/**
 * Equal for two calls that ask the same, whatever their model and their calls' ids.
 */
digest: Hash | null,
/**
 * How many tokens the model holds, reply included. `None` if that is unknown.
 */
context_tokens: number | null,
/**
 * The length of the messages and the tools, to estimate tokens by where there is no count.
 */
bytes: number | null, };

/**
 * The text that loses is kept in a backup beside the file.
 */
export type OnConflict = "refuse" | "keep-mine" | "keep-theirs";

export type OpenComparison = { comparison: Comparison,
/**
 * The steps of each run, in the order of `comparison.runs`.
 */
steps: Array<Array<Step>>,
/**
 * Whether some run has more steps than were asked for. It then has no findings either.
 */
is_partial: boolean,
/**
 * Of each run too, as it stands.
 */
findings: Array<Array<Finding>>, annotations: Array<Array<Annotation>>,
/**
 * Whether this process is running it, and so sends updates and can cancel it.
 */
running_here: boolean,
/**
 * Those that hold, if it is running here.
 */
breakpoints: Breakpoints | null,
/**
 * What differs between the lanes besides the bot.
 */
differences: Array<Difference>, };

export type OpenLesson = { lesson: LessonInfo,
/**
 * Their comparisons open like any other, and cannot be changed.
 */
pages: Array<LessonPage<Spot>>,
/**
 * Besides the glossary's.
 */
terms: Array<Term>,
/**
 * What each comparison that is a fork changed, by its id, so that it can be forked again live.
 */
changes: { [key in string]: ForkChange }, };

export type Origin = "user" | "recorded-example" | "scripted-example" | "imported";

export type Outcome = { status: Status, stop_reason: StopReason | null, error: Problem | null, answer: string | null,
/**
 * `None` without facts to judge by, with live tools, if the user overruled the run, or if it did not finish.
 */
verdict: Verdict | null,
/**
 * What the lane had built when the run ended.
 */
state?: State,
/**
 * What the user should know of the run as a whole, such as an edit that found no place.
 */
notes: Array<string>,
/**
 * The user edited the question in its messages, so the facts of the prompt no longer hold.
 */
question_was_edited?: boolean, };

/**
 * What came out of a step.
 */
export type Output = { reply: Reply | null, result: JsonValue | null, error: Problem | null, };

/**
 * What the UI needs to draw its pickers.
 */
export type Overview = {
/**
 * The bundled ones, then those of the user's that have no fault.
 */
scenarios: Array<ScenarioInfo>,
/**
 * In order of rising autonomy.
 */
bots: Array<BotInfo>, local_models: Array<LocalModel>,
/**
 * One for each bundled scenario, in their order. They open like any comparison, and cannot be changed.
 */
examples: Array<Comparison>, settings: Settings, providers: Array<Provider>, keys: Array<SavedKey>,
/**
 * The key for searching with Tavily.
 */
search_key: SavedKey,
/**
 * Those that are still going.
 */
downloads: Array<Download>, machine: Machine,
/**
 * Troubles that do not stop the app, such as a slow build or an unreadable data folder.
 */
warnings: Array<Problem>, };

export type OwnScenario = { id: string, folder: string,
/**
 * `None` if it has faults.
 */
title: string | null, faults: Array<ScenarioFault>, };

/**
 * How far a paused run goes on.
 */
export type Pace = "continue" | "step" | "output";

/**
 * What was written to a pack, or taken from one.
 */
export type PackReport = {
/**
 * Its spec on this computer.
 */
model: string | null,
/**
 * Their titles, as are the scenarios'.
 */
lessons: Array<string>, scenarios: Array<string>,
/**
 * What was left out, and why.
 */
warnings: Array<string>, };

export type Parent = {
/**
 * It may have been deleted since. A fork needs nothing of it.
 */
run: string,
/**
 * The first run of the family, which is no fork.
 */
root: string,
/**
 * In the parent. `None` for a new prompt, and for a run that goes on where its parent stopped.
 */
step: StepPath | null,
/**
 * That step's name.
 */
step_name: string | null, kind: ForkKind, has_other_model: boolean,
/**
 * The scenario is not the one that the parent ran, so fewer steps may have been replayed.
 */
scenario_has_changed: boolean, };

/**
 * Where in its course a step waits for the user.
 */
export type Pause = "before" | "after" | "seat";

export type Phase = "predict" | "watch" | "change" | "explain";

export type PlannedTask = { task: Task, state: TaskState, };

/**
 * How far a local model is on its way to being ready.
 */
export type Preparation = { "doing": "waiting" } | { "doing": "downloading", done: number, total: number, } | { "doing": "checking", done: number, total: number, } | { "doing": "converting", done: number, total: number, } | { "doing": "loading" };

/**
 * US dollars for a million tokens.
 */
export type Price = { input: number,
/**
 * `None` charges cached tokens like any others.
 */
cached_input: number | null, output: number,
/**
 * When it was noted, as YYYY-MM-DD. `None` for a local model, which is always free.
 */
date: string | null, };

export type PriceRow = {
/**
 * A host, such as `api.openai.com` or `localhost:11434`.
 */
server: string,
/**
 * A name, or `*` for every model of the server.
 */
model: string, price: Price,
/**
 * Whether it is the user's own. Removing it uncovers any bundled row.
 */
edited: boolean, };

/**
 * An error for people: what went wrong, and what to do about it.
 */
export type Problem = { cause: string,
/**
 * Empty when there is nothing for the reader to do, as when a tool refuses a model's call.
 */
remedy: string, };

export type Progress = { "stage": "reading", bytes: number, } | { "stage": "saving", runs: number, of: number, };

/**
 * Its id, its text, and whether it is a control token. It is a tuple because a log holds thousands.
 */
export type PromptToken = [number, string, boolean];

export type Provider = { id: string, title: string, api: Api, base_url: string,
/**
 * A hosted provider needs a key. The others run on the user's own computer.
 */
hosted: boolean, key_variable: string | null,
/**
 * Where to get a key, or how to start the server.
 */
help: string, key: KeyPlace, };

export type PythonFunction = { spec: ToolSpec,
/**
 * A function whose name begins with an underscore is none, but can compute a case's answer.
 */
is_tool: boolean, first_line: number, last_line: number, };

export type Question = { "kind": "case", id: string | null, } | { "kind": "prompt", text: string, facts: JsonValue | null, };

export type Quiz<Place> = { question: string, choices: Array<QuizChoice<Place>>, };

export type QuizChoice<Place> = { text: string, right: boolean, why: string,
/**
 * The step that shows it. Only a page of trials may have none.
 */
see: Place | null, };

export type Readiness = "ready" | "needs-network" | "broken";

export type ReadinessCheck = { subject: string, state: Readiness, detail: string, };

export type Recall = { memory: Memory, turns_sent: number,
/**
 * The oldest go first.
 */
turns_left_out: number, messages_sent: number,
/**
 * The tokens that trimming had for earlier turns, by an estimate.
 */
room: number | null, };

/**
 * A `Received`, with its bulky parts as blobs.
 */
export type Receipt = { response: Hash | null, prompt_tokens: Hash | null, reply_tokens: Hash | null,
/**
 * Of a tool call: its `McpExchange`.
 */
exchange?: Hash, timing?: Timing, };

export type ReceiverStatus = {
/**
 * Such as `http://127.0.0.1:4318`. `None` while it is off.
 */
url: string | null,
/**
 * Since it was started.
 */
spans: number,
/**
 * Why the latest request was refused, if it was.
 */
refusal: Problem | null, };

/**
 * What one model call returned. After an error it holds what had arrived.
 */
export type Reply = { text: string, reasoning: string, tool_calls: Array<ToolCall>,
/**
 * The model's exact words, when the host parsed the fields above out of them.
 */
raw: string | null,
/**
 * Whether a token limit ended the reply before the model did.
 */
cut_off: boolean, usage: Usage, sealed?: Sealed, };

export type ReplyToken = {
/**
 * A byte that is only part of a character reads like `<0xE2>`.
 */
text: string,
/**
 * From 0 to 1. A local model's is from before the temperature and the schema.
 * `None` if the model was not asked, because the schema left no choice.
 */
probability: number | null,
/**
 * `None` for a server, which does not tell.
 */
choice: TokenChoice | null,
/**
 * The likeliest other tokens, likeliest first.
 */
alternatives: Array<Alternative>, };

/**
 * What a server sent back. After retries, it is the last attempt's.
 */
export type Response = { status: number, content_type: string | null, body: string,
/**
 * Bytes at the end that were not kept: the body was too long, or it spelled out the key.
 */
bytes_left_out: number, };

/**
 * Who the model is told wrote a message. A worked example has the role
 * `assistant`, for instance, although its author is the host.
 */
export type Role = "system" | "user" | "assistant" | "tool";

export type Route = { stops: Array<RouteStop>,
/**
 * Whether the run went on after the last of them.
 */
goes_on: boolean, };

export type RouteCount = { route: Route, runs: number, };

export type RouteStop = { kind: StopKind,
/**
 * The tool's, or that of the stage or phase that called the model.
 */
name: string | null, failed: boolean, };

export type Ruling = {
/**
 * It completes "An agent is something that…".
 */
definition: string, holds: Holds, reason: string,
/**
 * The step that shows it. `None` if the point is that there is no such step.
 */
step: StepPath | null, };

export type Run = { id: string, comparison: string, setup: Setup, outcome: Outcome, totals: Totals, };

export type RunDiff = { left: Run, right: Run,
/**
 * What differs in their setup, besides the bot and the prompt.
 */
differences: Array<Difference>,
/**
 * Every step but the groups, in the order of the program.
 */
rows: Array<DiffRow>,
/**
 * The index of the first row that differs. `None` if the steps are all alike.
 */
first_divergence: number | null, };

export type SaveFile = { scenario: string, file: ScenarioFile, text: string,
/**
 * What the file held when the editor last read or saved it.
 */
base: string,
/**
 * What to do if it holds something else by now.
 */
on_conflict: OnConflict, };

export type SavedFile = {
/**
 * It differs from the text that was given if there was a conflict, and that text has not won.
 */
on_disk: string,
/**
 * The backup's name.
 */
backup: string | null, };

export type SavedKey = { origin: string, key: KeyPlace, };

export type ScenarioCheck = { faults: Array<ScenarioFault>,
/**
 * What is no fault, but probably not meant.
 */
warnings: Array<string>,
/**
 * `scenario.toml` as it is written, for forms to show. `None` after a syntax error.
 */
document: JsonValue | null,
/**
 * Those of `tools.py` that are sound, whatever faults there are elsewhere.
 */
functions: Array<PythonFunction>,
/**
 * `None` if it cannot be loaded.
 */
info: ScenarioInfo | null,
/**
 * Each case's right answer, if it has one that can be shown. Empty unless code was run.
 */
answers: Array<JsonValue | null>, };

export type ScenarioFault = {
/**
 * Its path in the scenario's folder.
 */
file: string,
/**
 * From 1. `None` if it is about the whole file.
 */
line: number | null, cause: string, suggestion: string, };

export type ScenarioFile = "toml" | "python";

export type ScenarioInfo = { id: string, title: string, summary: string,
/**
 * `None` for a bundled one.
 */
folder: string | null,
/**
 * A run with another `scenario_version` ran the scenario as it was before a change.
 */
version: string, sample_data: boolean,
/**
 * The bots that it has, in order of rising autonomy.
 */
bots: Array<Bot>,
/**
 * The bots that show best what it teaches.
 */
suggested_bots: Array<Bot>,
/**
 * The tools that it has while live tools are off.
 */
tools: Array<ToolSpec>,
/**
 * The tools that reach the internet once live tools are on. One may replace its namesake above.
 */
live_tools: Array<ToolSpec>,
/**
 * By the name that the model sees. Built-in tools have none.
 */
tool_sources: { [key in string]: ToolSource },
/**
 * The names of the tools whose calls wait for the user.
 */
needs_approval: Array<string>,
/**
 * An agent's rule, unless its lane sets another.
 */
stop_rule: StopRule, stages: Array<StageOutline>, cases: Array<CaseInfo>,
/**
 * Whether its lanes build something that lasts from turn to turn.
 */
keeps_state: boolean,
/**
 * A lane has those of them that its bot's abilities name.
 */
aids: Array<Aid>, surprises: Array<SurpriseInfo>,
/**
 * Its parameters are the facts behind a prompt, and the form of the `program` bot if there is one.
 */
facts: ToolSpec, system_prompts: Array<SystemPrompt>, };

/**
 * The scenario that a run was made with.
 */
export type ScenarioOfRun = { info: ScenarioInfo, snapshot: Snapshot, };

export type ScenarioShelf = {
/**
 * Also those that have faults, which the overview leaves out.
 */
own: Array<OwnScenario>,
/**
 * New scenarios go here, unless the user names another place.
 */
usual_parent: string, built_in_tools: Array<BuiltInTool>, };

/**
 * The two files that the Workshop edits. One that is missing is empty.
 */
export type ScenarioTexts = { toml: string, python: string, };

/**
 * Parts of a reply, such as signed or encrypted reasoning, that the provider wants back unchanged.
 */
export type Sealed = {
/**
 * The API that wrote them. No other is sent them.
 */
api: string,
/**
 * The base URL of the server that wrote them. No other is sent them either.
 */
server?: string, parts: JsonValue, };

export type SearchEngine = "wikipedia" | "searxng" | "tavily";

export type Secret = { kind: SecretKind,
/**
 * An address in full, and of a key too little to use it.
 */
shown: string, };

export type SecretKind = "key" | "address";

export type Selection = {
/**
 * Whole, with all their lanes.
 */
comparisons: Array<string>,
/**
 * Each with the turns before it. Runs of one comparison stay side by side.
 */
runs: Array<string>, };

export type ServerAddress = { api: Api,
/**
 * As it was typed. `None` is the API's usual server.
 */
base_url: string | null, };

/**
 * What can be said of a server without contacting it.
 */
export type ServerInfo = {
/**
 * Tidied.
 */
base_url: string, origin: string, key: KeyPlace,
/**
 * Whether it is plain HTTP to another computer, so that a key can be read on the way.
 */
unencrypted: boolean, };

export type Settings = {
/**
 * Such as `local:starter` or `anthropic:NAME`. With `you`, the user takes the model's seat.
 */
model: string,
/**
 * The model's server, if that is not its API's usual one. Local models ignore it.
 */
base_url: string | null,
/**
 * From 0 to 2. `None` is 0 for a local model, and the server's default otherwise.
 */
temperature: number | null, seed: number | null,
/**
 * The most model calls that one run may make.
 */
max_passes: number,
/**
 * How often a request is sent again after a passing fault.
 */
retries: number,
/**
 * How long a server may stay silent.
 */
timeout_seconds: number,
/**
 * A run makes no more model calls once it has used this many tokens, in and out together.
 */
token_budget: number | null,
/**
 * The most tokens of earlier turns that trimmed memory keeps. `None` goes by the model's context.
 */
memory_tokens: number | null,
/**
 * Whether servers are asked for token probabilities. Not all give them.
 */
probabilities: boolean, live: LiveTools,
/**
 * The lanes of a comparison, in order.
 */
lanes: Array<LaneSettings>,
/**
 * Server models and GGUF files that the user has added, for the pickers.
 */
shortlist: Array<ModelAddress>, };

/**
 * What a run was asked to do. It never holds a key.
 */
export type Setup = {
/**
 * Empty for an imported run.
 */
bot: string,
/**
 * Empty for an imported run, and for one that continues it.
 */
scenario: string,
/**
 * `None` for a freely typed prompt.
 */
case: string | null, prompt: string,
/**
 * The typed values behind the prompt, if they are known. Only the `program` bot sees them.
 */
facts: JsonValue | null,
/**
 * Such as `local:starter`, `openai:NAME` or `you`. `None` for a bot that needs none.
 * After a handover, it is the model that has taken over.
 */
model: string | null, base_url: string | null,
/**
 * `None` leaves it to the model: 0 for a local one, the server's default otherwise.
 */
temperature: number | null, seed: number | null, max_passes: number, token_budget: number | null, switches: Switches,
/**
 * The system prompts that the user rewrote, by their id.
 */
system_prompts: { [key in string]: string },
/**
 * The model's price when the run began, so that a later edit does not change its cost.
 */
price: Price | null,
/**
 * Whether the tools answer from made-up sample data.
 */
sample_data: boolean,
/**
 * A workflow's stages, so that its diagram can be drawn before they have run.
 */
stages: Array<StageOutline>,
/**
 * 0 for the first prompt, 1 for the first follow-up, and so on.
 */
turn: number,
/**
 * The id of this lane's run in the turn before.
 */
follows: string | null,
/**
 * The most tokens of earlier turns that trimmed memory keeps. `None` goes by the model's context.
 */
memory_tokens: number | null,
/**
 * The virtual workspace that the conversation began with, if the scenario has any.
 */
workspace: string | null,
/**
 * What the lane's earlier turns have built.
 */
state?: State,
/**
 * The tools that reach the internet. With any, there is no verdict.
 */
live_tools: Array<string>,
/**
 * Whether a server is asked for token probabilities. A local model always gives them.
 */
probabilities: boolean,
/**
 * Changes whenever the scenario's files or tools do.
 */
scenario_version: string | null,
/**
 * Names the scenario's `Snapshot`.
 */
snapshot?: Hash,
/**
 * Set for a fork.
 */
parent: Parent | null,
/**
 * Set for a run that was read from another tool's trace.
 */
imported?: Imported,
/**
 * Whether it came in a Passlight file, which anyone may have written.
 */
from_file?: boolean,
/**
 * Whether it forks or follows such a run, and so goes on from a stranger's scenario and messages.
 */
descends_from_file?: boolean,
/**
 * Whether it is a copy whose secrets were masked. The original takes its place when it is imported.
 */
masked?: boolean, };

/**
 * A state as a table for people.
 */
export type Sheet = { rows: Array<SheetRow>, total: string | null, budget: Budget | null, notes: Array<string>,
/**
 * All of it as plain text, to be copied.
 */
text: string, };

export type SheetRow = {
/**
 * Names the same row in every turn.
 */
key: string,
/**
 * The heading that it stands under, if any.
 */
section: string,
/**
 * Such as a date.
 */
label: string, title: string, detail: string, amount: string,
/**
 * The turn and the step that made it, or changed it last.
 */
turn: number, step: StepPath, };

/**
 * All that a scenario is loaded from.
 */
export type Snapshot = {
/**
 * Their texts, by their paths in the folder.
 */
files: { [key in string]: string },
/**
 * What each MCP server that it names had listed. It says nothing of how to start one.
 */
mcp_tools: { [key in string]: Array<ToolSpec> }, };

/**
 * Where a step's outcome came from.
 */
export type Source = "live" | "scripted" | "human" | "replayed" | "edited" | "imported";

/**
 * A place that has been found.
 */
export type Spot = { comparison: string, run: string, at: SpotInRun, view: LessonView | null, tab: LessonTab | null, };

export type SpotInRun = { "kind": "prompt" } | { "kind": "step", path: StepPath, } | { "kind": "end" };

export type Spread = { least: number, lower_quartile: number, median: number, upper_quartile: number, most: number,
/**
 * How many runs had no such number, and are left out.
 */
unknown: number, };

export type StageOutline = { name: string,
/**
 * `model` or `tool`.
 */
worker: Author, shape: StageShape,
/**
 * The names of its routes, its voters or the stages that it repeats.
 */
parts: Array<string>,
/**
 * The worker of each part.
 */
part_workers: Array<Author>, };

export type StageShape = "single" | "route" | "vote" | "repeat";

export type StartRequest = { scenario: string, question: Question, settings: Settings, breakpoints?: Breakpoints, };

/**
 * The log holds how it is shown too, so that a run can be read without its scenario.
 */
export type State = {
/**
 * As the tools keep it.
 */
value: JsonValue,
/**
 * For programs. `None` while nothing is built.
 */
result: JsonValue | null, sheet: Sheet, };

export type Status = "running" | "finished" | "failed" | "cancelled" | "interrupted";

/**
 * A Begin joined with its Notes and, once it has one, its End.
 */
export type Step = { path: StepPath,
/**
 * Steps are shown in the order of this number.
 */
seq: number,
/**
 * The name of the model, the tool or the group.
 */
name: string, source: Source, action: Action,
/**
 * `None` in an imported run.
 */
line: Line | null,
/**
 * `None` until it has an outcome, which it can have in a pause before it ends.
 */
ending: StepEnding | null,
/**
 * Microseconds since 1970.
 */
started_at: number,
/**
 * Working time, without time queued for the model or waiting for the user. `None` until the step ends.
 */
duration_ms: number | null, queued_ms: number,
/**
 * What a model step returned.
 */
reply: Reply | null,
/**
 * What a tool or a task returned, code printed, or the user answered.
 */
result: JsonValue | null,
/**
 * The hash by which the model can pass this result on, if references are on.
 */
reference: string | null, error: Problem | null,
/**
 * Remarks by the host, such as a retry or why a stage was skipped.
 */
notes: Array<string>,
/**
 * Of a model step, in US dollars. `None` if it is unknown.
 */
cost: number | null,
/**
 * The server would not take the request in this form, so the host sent another.
 * No model ran, so it does not count as a model call.
 */
turned_down: boolean,
/**
 * What a tool did to the virtual workspace.
 */
changes: Array<Change>,
/**
 * The lane's whole state, if this step has changed it.
 */
state?: State,
/**
 * Set while it waits for the user at a breakpoint or in the model's seat.
 */
paused: Pause | null,
/**
 * The part of `queued_ms` that it spent paused after its work.
 */
held_ms: number,
/**
 * Of a replayed step: its source when it first happened.
 */
first_source: Source | null,
/**
 * What the bot had asked for, if the user has edited that.
 */
original_action: Action | null,
/**
 * The output that the user's edit took the place of, if there had been one.
 */
original_output: Output | null,
/**
 * No model or tool ran for it, now or when it first happened: the user gave its output, or cancelled.
 */
skipped: boolean,
/**
 * Whether its `Wire` has reply tokens.
 */
has_probabilities: boolean,
/**
 * Whether it is a call to an MCP server, and so has a `Wire`.
 */
has_exchange?: boolean, foreign?: Foreign,
/**
 * Of a local model's call, unless it is replayed.
 */
timing?: Timing, };

export type StepEnding = "done" | "failed" | "unfit" | "turned-down" | "cancelled" | "stopped";

/**
 * A step's place in the program: `2/1` is the first step inside the second.
 *
 * It depends on the program alone, never on timing, so two runs of one bot
 * can be lined up path by path.
 */
export type StepPath = string;

export type StopKind = "model" | "tool" | "code" | "ask";

export type StopReason = "last-step" | "no-tool-call" | "no-code" | "finish-tool" | "done-flag" | "plan-done" | "no-form" | "unanswered" | "retry-limit" | "pass-limit" | "token-budget" | "reply-cut-off" | "error" | "cancelled";

/**
 * How the host knows that an agent is done.
 */
export type StopRule = "no-tool-call" | "finish-tool" | "done-flag";

/**
 * To send its prompt as a follow-up is to spring it.
 */
export type SurpriseInfo = { id: string, title: string, prompt: string, };

export type Switches = {
/**
 * `None` takes native tools if the model has them, and the prompt protocol if not.
 */
tool_protocol: ToolProtocol | null,
/**
 * `None` takes the scenario's rule.
 */
stop_rule: StopRule | null,
/**
 * Whether each result gets a short hash, which the model may pass in place of its value.
 */
references: boolean,
/**
 * The names of the tools that are not offered.
 */
tools_off: Array<string>, memory: Memory,
/**
 * Those of the scenario's aids that the host does not give.
 */
aids_off: Array<Aid>,
/**
 * Whether the model gets the worked examples. `None` gives them to the small local models.
 */
examples: boolean | null, };

/**
 * A system prompt that a lane can rewrite. The host adds to it what it needs, such as the tools.
 */
export type SystemPrompt = {
/**
 * Such as `bill/agent`, or `bill/workflow/extract` for a stage.
 */
id: string, bot: Bot, text: string, };

export type Talk = { items: Array<TalkItem>,
/**
 * The ids of pinned comparisons, oldest first.
 */
rehearsals: Array<string>, };

export type TalkItem = { title: string, subject: TalkSubject,
/**
 * For the speaker alone. They go into no export and no class pack.
 */
notes: string, };

export type TalkSubject = { "kind": "lesson-page", lesson: string, page: number, } | { "kind": "comparison", comparison: string, } | { "kind": "trials", set: string, };

export type Tally = {
/**
 * Runs that ended by themselves or at a limit.
 */
finished: number,
/**
 * Those of them that are right or wrong.
 */
judged: number, correct: number,
/**
 * Those that may be either. They are not among the judged.
 */
unclear: number,
/**
 * Those whose lane cannot reach the sample data.
 */
ungrounded: number,
/**
 * The 95% Wilson interval of `correct` out of `judged`.
 */
interval: [number, number] | null,
/**
 * They are in none of the other counts.
 */
failed: number, };

export type Task = { id: string,
/**
 * What the task is to yield, in words.
 */
output: string,
/**
 * Of the tasks that are ready, those with the highest number start first.
 */
priority: number,
/**
 * The ids of the tasks that must be done first.
 */
needs: Array<string>, worker: Worker,
/**
 * A tool's arguments, or what a sub-agent is given. `$ID` stands for that task's result.
 */
inputs: { [key in string]: JsonValue }, };

export type TaskState = "waiting" | "running" | "done" | "failed" | "rejected";

export type Term = {
/**
 * Links find it whatever their capitals.
 */
term: string, meaning: string,
/**
 * What others call it.
 */
also: Array<string>, };

/**
 * Where a local model's time went.
 */
export type Timing = {
/**
 * On the tokens of the prompt that were not cached.
 */
reading_ms: number, writing_ms: number, };

export type TokenChoice = "free" | "steered" | "forced";

/**
 * A change to `scenario.toml` that leaves its comments and its layout alone.
 */
export type TomlEdit = { "edit": "set", path: Array<TomlStep>, value: JsonValue, } | { "edit": "append", path: Array<TomlStep>, value: JsonValue, } | { "edit": "swap", path: Array<TomlStep>, first: number, second: number, } | { "edit": "rename", path: Array<TomlStep>, to: string, };

/**
 * A key of a table, or a place in a list.
 */
export type TomlStep = number | string;

/**
 * A request to run a tool. Only the host can act on it.
 */
export type ToolCall = { id: string, name: string,
/**
 * An object, or the model's own string if that was not JSON.
 */
arguments: JsonValue, };

export type ToolProtocol = "native" | "prompt";

/**
 * Where a tool is from, unless it is built in.
 */
export type ToolSource = { "kind": "python", first_line: number, last_line: number, } | { "kind": "mcp", server: string, tool: string, };

/**
 * All that a model knows about a tool.
 */
export type ToolSpec = { name: string, description: string,
/**
 * A JSON Schema of the arguments.
 */
parameters: JsonValue, };

/**
 * What a run has used so far. A token count or the cost is unknown if any call's is.
 * Replayed steps count with their calls and tokens, but take no time and cost nothing.
 */
export type Totals = { model_calls: number, tool_calls: number, input_tokens: number | null, output_tokens: number | null,
/**
 * In US dollars.
 */
cost: number | null,
/**
 * These three add up the calls for which they are known, so the run used at least this much.
 * `None` if they are known for no call.
 */
known_input_tokens: number | null, known_output_tokens: number | null, known_cost: number | null, working_ms: number,
/**
 * The part of an imported run's time that none of its steps covers.
 */
unaccounted_ms: number,
/**
 * Questions, approvals and pauses that wait for the user.
 */
open_questions: number, replayed_steps: number,
/**
 * Steps that the user edited, or wrote in the model's seat.
 */
steps_by_you: number,
/**
 * An imported model call has no duration, so `working_ms` means nothing.
 */
untimed: boolean, };

export type TrialCase = {
/**
 * `None` for a freely typed prompt.
 */
id: string | null, title: string, prompt: string, kind: string | null, };

export type TrialReport = { set: TrialSet, is_recorded: boolean,
/**
 * Whether this process is running it, and so sends updates and can cancel it.
 */
running_here: boolean,
/**
 * With the seed that was drawn.
 */
request: TrialRequest, notes: Array<string>, cases: Array<TrialCase>, lanes: Array<LaneResults>,
/**
 * One for each run, trial by trial.
 */
marks: Array<Mark>, conclusion: Conclusion,
/**
 * Empty unless the cases are of two kinds or more.
 */
kinds: Array<KindResults>, };

export type TrialRequest = { scenario: string, questions: Array<Question>,
/**
 * How many trials each question gets.
 */
times: number,
/**
 * Trial number `n` gets `seed + n`. Without a seed, one is drawn. Live tools are always off.
 * Without a temperature, repeated trials on a local model get 0.7.
 */
settings: Settings,
/**
 * How many trials run at once. `None` is 4, or 1 with a local model.
 */
at_once: number | null,
/**
 * Nobody is asked during trials. Calls that need approval are all allowed, or all denied.
 */
allows_calls: boolean,
/**
 * What each run's questions get, in order. A further question ends the run without a verdict.
 */
answers: Array<string>, };

export type TrialResult = "correct" | "wrong" | "unclear" | "ungrounded" | "unjudged" | "failed" | "unfinished";

export type TrialSet = { id: string, title: string,
/**
 * Microseconds since 1970.
 */
created_at: number,
/**
 * These three count runs: one for each lane of each trial.
 */
planned: number,
/**
 * By themselves or at a limit.
 */
finished: number, failed: number,
/**
 * Here or in another process.
 */
is_running: boolean, };

export type TrialSets = {
/**
 * Newest first.
 */
saved: Array<TrialSet>,
/**
 * Recorded beforehand and bundled with the app. They cannot be changed.
 */
recorded: Array<TrialSet>, };

export type TriedTool = { result: JsonValue | null, error: string | null,
/**
 * The result or the error, as a model would read it.
 */
for_the_model: string,
/**
 * What a Python function printed.
 */
printed: string, exchange: McpExchange | null, };

export type TryTool = { scenario: string,
/**
 * They stand in for the folder's own.
 */
texts: ScenarioTexts | null, tool: string, arguments: JsonValue, };

export type Understudy = { comparison: Comparison,
/**
 * Pinned by the speaker. Otherwise it is the scenario's bundled example.
 */
is_rehearsal: boolean, has_same_prompt: boolean, };

/**
 * News about work in progress. Each update replaces the last one about the same thing.
 */
export type Update = { "type": "preparing", comparison: string, model: string, preparation: Preparation | null, } | { "type": "download", download: Download, } | { "type": "step", run: string, step: Step, } | { "type": "draft", run: string, path: StepPath, activity: Activity, text: string, reasoning: string, } | { "type": "run", run: Run, } | { "type": "importing", import: ImportProgress, } | { "type": "receiver", status: ReceiverStatus, } | { "type": "received", comparison: string, run: string, } | { "type": "trials", set: string,
/**
 * What has stopped the set.
 */
trouble: Problem | null, } | { "type": "packing", done: number, total: number, } | { "type": "missed" };

/**
 * Token counts. A count that the model did not report is `None`, never 0.
 */
export type Usage = {
/**
 * Includes the cached tokens.
 */
input_tokens: number | null,
/**
 * Input tokens that the model had already evaluated in an earlier call.
 */
cached_tokens: number | null,
/**
 * Includes reasoning.
 */
output_tokens: number | null, };

/**
 * What a run did or answered, held against what was computed from the facts.
 */
export type Verdict = { grade: Grade,
/**
 * One for each thing that the prompt asks for, the main one first.
 */
checks: Array<Check>,
/**
 * The grade is the user's. The checks are still what the judge made of the run.
 */
decided_by_user?: boolean, };

export type ViewerCall = { resent: number | null, receipt: Receipt, };

export type ViewerData = { bots: Array<BotInfo>,
/**
 * Those that the runs are of.
 */
scenarios: Array<ScenarioInfo>,
/**
 * Those that the runs used, for their titles.
 */
local_models: Array<LocalModel>, comparisons: Array<OpenComparison>,
/**
 * By the id of the run.
 */
logs: { [key in string]: ViewerLog }, };

/**
 * A stack stays a chain, so the page grows with the run and not with its square.
 */
export type ViewerLog = {
/**
 * By its hash: the hash of the item before, and the item.
 */
blobs: { [key in string]: [Hash | null, JsonValue] },
/**
 * By the path of the model call, or of the call to an MCP server.
 */
calls: { [key in string]: ViewerCall }, };

/**
 * A show of hands.
 */
export type Vote = { yes: number, no: number, unsure: number, };

export type WhatIf = "fails" | "nonsense" | "orders";

export type Wire = {
/**
 * `None` for a local model, and if nothing was sent.
 */
endpoint: Endpoint | null,
/**
 * A server's JSON body, or the flat text that a local model read. Empty if nothing was sent.
 */
sent: string,
/**
 * A shell command that sends the same request. It reads the key from a variable.
 */
curl: string | null,
/**
 * `None` for a local model, and if the server has not answered.
 */
response: Response | null,
/**
 * How a local model's tokenizer cut `sent`. Empty for a server, and until the call has ended.
 */
prompt_tokens: Array<PromptToken>,
/**
 * The reply as the model wrote it, before anything was parsed out of it. Empty if it gave no probabilities.
 */
reply_tokens: Array<ReplyToken>,
/**
 * Of a call to an MCP server, which has none of the above.
 */
exchange?: McpExchange, };

export type Worker = { "kind": "tool", tool: string, } | { "kind": "agent", description: string,
/**
 * The only tools that it sees.
 */
tools: Array<string>,
/**
 * Whether it is a planner itself.
 */
plans: boolean, };

export type WorkspaceFile = { path: string, bytes: number,
/**
 * `None` for a binary file.
 */
text: string | null, };
