/** The central party of parallel rho: it trusts no point, and solves on a collision. */
import { refuse, type Refusal } from '@tabella/shared/refusal';
import { fromHex, toHex, type FoundPoint } from './challenge.ts';
import type { Curve } from './curve.ts';

/** By x. */
export interface PointStore {
  get(x: string): FoundPoint | undefined;
  set(x: string, point: FoundPoint): unknown;
}

function faultOf(curve: Curve, point: FoundPoint): string | undefined {
  const [x, u, v] = [fromHex(point.x), fromHex(point.u), fromHex(point.v)];
  if (u >= curve.order || v >= curve.order) return 'a coefficient is not below the order of the group';
  if (curve.combine(u, v)?.x !== x) return 'its x is not that of u·G + v·H';
  return curve.isDistinguished(x) ? undefined : 'it is not distinguished';
}

export function checkPoints(curve: Curve, points: readonly FoundPoint[]): Refusal | undefined {
  for (const [index, point] of points.entries()) {
    const fault = faultOf(curve, point);
    if (fault) return refuse('invalid-proof', `Point ${index + 1} is false: ${fault}. None of the report was kept.`);
  }
  return undefined;
}

/** Points with one x are equal or opposite. The same combination twice tells nothing. */
function solve(curve: Curve, first: FoundPoint, second: FoundPoint): bigint | undefined {
  const [u1, v1, u2, v2] = [fromHex(first.u), fromHex(first.v), fromHex(second.u), fromHex(second.v)];
  return curve.logarithmFrom(u1 - u2, v1 - v2) ?? curve.logarithmFrom(u1 + u2, v1 + v2);
}

/** Keeps checked points. Gives how many were new, and the logarithm once it is known. */
export function collect(
  curve: Curve,
  store: PointStore,
  points: readonly FoundPoint[],
): { added: number; logarithm: string | null } {
  let added = 0;
  for (const point of points) {
    const known = store.get(point.x);
    if (known) {
      const logarithm = solve(curve, known, point);
      if (logarithm !== undefined) return { added: added + 1, logarithm: toHex(logarithm) };
    } else {
      store.set(point.x, point);
      added++;
    }
  }
  return { added, logarithm: null };
}
