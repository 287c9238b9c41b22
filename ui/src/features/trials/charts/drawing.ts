// A chart is plain data, so the screen and a saved file draw the same thing. 16 units are one rem.

import type { Mark, TrialReport } from '../../../api/types';
import type { Palette } from '../../../kit/drawing/palette';
import { columnsOf, wrap } from '../../../kit/drawing/wrap';

export type Ink = Parameters<Palette>[0];

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Paint {
  fill?: Ink;
  stroke?: Ink;
  thickness?: number;
  dashed?: boolean;
}

export interface Type {
  size?: number;
  bold?: boolean;
  mono?: boolean;
  ink?: Ink;
  anchor?: 'start' | 'middle' | 'end';
}

export type Shape =
  | ({ kind: 'rect'; radius: number } & Box & Paint)
  | ({ kind: 'path'; d: string } & Paint)
  | ({ kind: 'text'; x: number; y: number; text: string } & Type);

/** A part of a chart that stands for some runs, and opens them. */
export interface Target {
  box: Box;
  /** Which runs they are. */
  title: string;
  /** What the chart shows of them. */
  detail: string;
  picks: (mark: Mark) => boolean;
  /** They are listed by this, greatest first. */
  measure?: (mark: Mark) => number | null;
  shapes: Shape[];
}

export interface Drawing {
  /** More than was offered, if the chart needs it. */
  width: number;
  height: number;
  /** What lies behind the targets. */
  shapes: Shape[];
  targets: Target[];
}

/** What every chart is drawn from. */
export interface Subject {
  report: TrialReport;
  /** For each lane, what sets it apart besides its design. */
  details: string[];
  width: number;
}

export const NORMAL = 15;
export const SMALL = 13;
export const QUIET: Type = { size: SMALL, ink: 'muted' };
export const LANE_COLUMN = 150;

export function labelOf({ title, detail }: Target): string {
  return `${title}: ${detail}`;
}

export function rect(box: Box, paint: Paint, radius = 4): Shape {
  return { kind: 'rect', ...box, ...paint, radius };
}

export function path(d: string, stroke: Ink, thickness = 1): Shape {
  return { kind: 'path', d, stroke, thickness };
}

/** `y` is the middle of the line. What is wider than `room` ends in …. */
export function text(words: string, x: number, y: number, type: Type = {}, room = 4000): Shape {
  const [line = ''] = linesOf(words, type, room, 1);
  return { kind: 'text', text: line, x, y: y + 0.35 * (type.size ?? NORMAL), ...type };
}

export function linesOf(words: string, type: Type, room: number, most: number): string[] {
  return wrap(words, Math.max(2, Math.floor(room / letterWidth(type) + 0.01)), most);
}

/** An estimate, since a saved file may be shown in another font. */
export function widthOf(words: string, type: Type): number {
  return columnsOf(words) * letterWidth(type);
}

function letterWidth({ size = NORMAL, mono, bold }: Type): number {
  return size * (mono ? 0.6 : bold ? 0.57 : 0.54);
}

/** A lane's name at the left of its row. */
export function laneLabel({ report, details }: Subject, lane: number, y: number): Shape[] {
  const [title, detail] = [report.lanes[lane]?.title ?? '', details[lane]];
  const room = LANE_COLUMN - 8;
  if (!detail) return [text(title, 0, y, { bold: true }, room)];
  return [text(title, 0, y - 8, { bold: true }, room), text(detail, 0, y + 9, QUIET, room)];
}
