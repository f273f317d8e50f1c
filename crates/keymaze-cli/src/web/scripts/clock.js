// How ticks map to playing time, as in render/scene/clock.rs.

/** @import { Clock } from './scene.js' */

/** @param {Clock} clock */
export function duration(clock) {
  return clock.searchSeconds + clock.walkSeconds;
}

/**
 * @param {Clock} clock
 * @param {number} seconds
 */
export function tickAt(clock, seconds) {
  const { walkStart, end, searchSeconds, walkSeconds } = clock;
  if (seconds >= duration(clock)) return end;
  if (seconds < searchSeconds) return Math.floor((seconds / searchSeconds) * walkStart);
  return walkStart + Math.floor(((seconds - searchSeconds) / walkSeconds) * (end - walkStart));
}

/**
 * @param {Clock} clock
 * @param {number} tick
 */
export function secondsAt({ walkStart, end, searchSeconds, walkSeconds }, tick) {
  if (tick <= walkStart) return (searchSeconds * tick) / walkStart;
  return searchSeconds + (walkSeconds * (tick - walkStart)) / (end - walkStart);
}
