// Generated from the Rust code. To update: UPDATE_TYPES=1 cargo test --workspace --test service

import type { Abilities, Bot, Difference, Switches } from './types';

export const ABILITIES: Record<Bot, Abilities> = {
  "program": {
    "flow": "function",
    "needs_model": false,
    "has_tools": true,
    "chooses_tools": false,
    "makes_tool_calls": false,
    "writes_code": false,
    "answers_with_form": false
  },
  "plain": {
    "flow": "one-call",
    "needs_model": true,
    "has_tools": false,
    "chooses_tools": false,
    "makes_tool_calls": false,
    "writes_code": false,
    "answers_with_form": false
  },
  "structured": {
    "flow": "one-call",
    "needs_model": true,
    "has_tools": false,
    "chooses_tools": false,
    "makes_tool_calls": false,
    "writes_code": false,
    "answers_with_form": true
  },
  "workflow": {
    "flow": "stages",
    "needs_model": true,
    "has_tools": true,
    "chooses_tools": false,
    "makes_tool_calls": false,
    "writes_code": false,
    "answers_with_form": false
  },
  "agent": {
    "flow": "loop",
    "needs_model": true,
    "has_tools": true,
    "chooses_tools": true,
    "makes_tool_calls": true,
    "writes_code": false,
    "answers_with_form": false
  },
  "code": {
    "flow": "loop",
    "needs_model": true,
    "has_tools": true,
    "chooses_tools": true,
    "makes_tool_calls": false,
    "writes_code": true,
    "answers_with_form": false
  },
  "planner": {
    "flow": "plan",
    "needs_model": true,
    "has_tools": true,
    "chooses_tools": true,
    "makes_tool_calls": false,
    "writes_code": false,
    "answers_with_form": false
  }
};

export const MOST_LANES = 7;

export const USUAL_SWITCHES: Switches = {
  "tool_protocol": null,
  "stop_rule": null,
  "references": false,
  "tools_off": [],
  "memory": "full"
};

export const DIFFERENCE_NAMES: Record<Difference, string> = {
  "model": "model",
  "server": "server",
  "temperature": "temperature",
  "seed": "seed",
  "system-prompt": "system prompt",
  "tool-protocol": "tool protocol",
  "stop-rule": "stop rule",
  "references": "result references",
  "tools": "tools",
  "memory": "memory"
};

export const CHANGE_WORDS = {
  "tool_protocol": "{} protocol",
  "stop_rule": "stops by {}",
  "references": "references",
  "tool_off": "no {}",
  "memory": "memory {}",
  "system_prompt": "own system prompt"
};
