// A lane's paths as a tree: those that begin alike share a branch until they part.

import type { RouteCount, RouteStop } from '../../../api/types';

/** A stretch in which no path parts. It has either children, or one path that ends with it. */
export interface Branch {
  stops: RouteStop[];
  /** How many stops come before it. */
  depth: number;
  /** The places of the lane's routes that take it. */
  routes: number[];
  runs: number;
  /** Busiest first. */
  children: Branch[];
}

interface Way extends RouteCount {
  place: number;
}

/** There has to be at least one route, and no two are equal. */
export function treeOf(routes: RouteCount[]): Branch {
  const ways = routes.map((route, place) => ({ ...route, place }));
  return branchOf(ways, 0);
}

function branchOf(ways: Way[], depth: number): Branch {
  const stops = ways[0]?.route.stops ?? [];
  let end = depth;
  while (end < stops.length && partAt(ways, end).length === 1) end += 1;
  const parts = ways.length > 1 ? partAt(ways, end) : [];
  return {
    stops: stops.slice(depth, end),
    depth,
    routes: ways.map(({ place }) => place),
    runs: ways.reduce((sum, { runs }) => sum + runs, 0),
    children: parts.map((part) => branchOf(part, end)).sort((a, b) => b.runs - a.runs),
  };
}

/** Groups them by their next stop. One that has none is a group of its own. */
function partAt(ways: Way[], depth: number): Way[][] {
  const parts = new Map<string, Way[]>();
  for (const way of ways) {
    const stop = way.route.stops[depth];
    const key = JSON.stringify(stop ? [stop.kind, stop.name, stop.failed] : way.place);
    parts.set(key, [...(parts.get(key) ?? []), way]);
  }
  return [...parts.values()];
}
