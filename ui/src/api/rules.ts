// Generated from the Rust code. To update: UPDATE_TYPES=1 cargo test --workspace --test service

import type { Abilities, Aid, Bot, Difference, Switches } from './types';

export const ABILITIES: Record<Bot, Abilities> = {
  "program": {
    "flow": "function",
    "needs_model": false,
    "has_tools": true,
    "chooses_tools": false,
    "makes_tool_calls": false,
    "writes_code": false,
    "answers_with_form": false,
    "aids": []
  },
  "plain": {
    "flow": "one-call",
    "needs_model": true,
    "has_tools": false,
    "chooses_tools": false,
    "makes_tool_calls": false,
    "writes_code": false,
    "answers_with_form": false,
    "aids": []
  },
  "structured": {
    "flow": "one-call",
    "needs_model": true,
    "has_tools": false,
    "chooses_tools": false,
    "makes_tool_calls": false,
    "writes_code": false,
    "answers_with_form": true,
    "aids": []
  },
  "workflow": {
    "flow": "stages",
    "needs_model": true,
    "has_tools": true,
    "chooses_tools": false,
    "makes_tool_calls": false,
    "writes_code": false,
    "answers_with_form": false,
    "aids": [
      "sources"
    ]
  },
  "agent": {
    "flow": "loop",
    "needs_model": true,
    "has_tools": true,
    "chooses_tools": true,
    "makes_tool_calls": true,
    "writes_code": false,
    "answers_with_form": false,
    "aids": [
      "state",
      "repeats",
      "sources",
      "claims"
    ]
  },
  "code": {
    "flow": "loop",
    "needs_model": true,
    "has_tools": true,
    "chooses_tools": true,
    "makes_tool_calls": false,
    "writes_code": true,
    "answers_with_form": false,
    "aids": [
      "state",
      "sources"
    ]
  },
  "planner": {
    "flow": "plan",
    "needs_model": true,
    "has_tools": true,
    "chooses_tools": true,
    "makes_tool_calls": false,
    "writes_code": false,
    "answers_with_form": false,
    "aids": [
      "state",
      "sources"
    ]
  }
};

export const AIDS: Record<Aid, { title: string; summary: string }> = {
  "state": {
    "title": "Shows the state",
    "summary": "The host puts what the lane has built so far before each prompt."
  },
  "repeats": {
    "title": "Points out a repeat",
    "summary": "The host says so when the model makes the same call again."
  },
  "sources": {
    "title": "Checks the source",
    "summary": "The host refuses or corrects a call whose values do not agree with your words."
  },
  "claims": {
    "title": "Checks the claim",
    "summary": "The host sends an answer back once if it disagrees with the result."
  }
};

export const MOST_LANES = 7;

export const USUAL_SWITCHES: Switches = {
  "tool_protocol": null,
  "stop_rule": null,
  "references": false,
  "tools_off": [],
  "memory": "full",
  "aids_off": [],
  "examples": null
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
  "memory": "memory",
  "aids": "host aids",
  "examples": "worked examples"
};

export const CHANGE_WORDS = {
  "tool_protocol": "{} protocol",
  "stop_rule": "stops by {}",
  "references": "references",
  "tool_off": "no {}",
  "memory": "memory {}",
  "aid_off": "no {} aid",
  "examples": "examples {}",
  "system_prompt": "own system prompt"
};
