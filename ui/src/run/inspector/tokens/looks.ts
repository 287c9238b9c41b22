// How a token is drawn and named. Its classes are in style/tokens.css.

import type { PromptToken, ReplyToken } from '../../../api/types';
import { percent } from '../../../kit/text/format';

export interface TokenLook {
  text: string;
  mark: 'plain' | 'control' | 'free' | 'steered' | 'forced';
  /** From 0, where the model was sure, to 1. */
  doubt?: number;
  /** For a screen reader. */
  name: string;
}

export function promptLook([id, text, isControl]: PromptToken): TokenLook {
  const name = `${quoted(text)}, ${isControl ? 'control token' : 'token'} ${id}`;
  return { text, mark: isControl ? 'control' : 'plain', name };
}

export function replyLook({ text, probability, choice }: ReplyToken): TokenLook {
  const odds = probability === null ? null : percent(probability);
  const name = [quoted(text), odds, choice !== 'free' && choice].filter(Boolean).join(', ');
  const doubt = choice === 'forced' ? undefined : 1 - (probability ?? 1);
  return { text, mark: choice ?? 'free', doubt, name };
}

/** The index of the token that the model was least sure of, among those that it had a say in. */
export function leastSure(tokens: ReplyToken[]): number {
  const doubts = tokens.map((token) => replyLook(token).doubt ?? -1);
  return doubts.reduce((most, doubt, index) => (doubt > (doubts[most] ?? 0) ? index : most), 0);
}

/** A line break is a token too, and needs something to point at. */
export function visible(text: string): string {
  return text.replaceAll('\n', '↵\n') || '∅';
}

/** Quotes show where a token has spaces. */
export function quoted(text: string): string {
  return `“${text.replaceAll('\n', '↵').replaceAll('\t', '⇥')}”`;
}
