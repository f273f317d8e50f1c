// Where the waves get their letters, as in `Playhead::tags` of render/playhead.rs.

/** @import { Playhead } from './playhead.js' */

/** Every wave gets one tag before any gets a second, which keeps well away from its first. */
const MOST_BY_ROUND = [24, 8, 8];
const OWN_ROOMS = 4;
const SAMPLES = 4096;

/**
 * A few cells on the front of each wave that has keys.
 * @param {Playhead} playhead
 * @param {number[]} room The rows and columns that a tag needs to itself.
 * @param {(cell: number) => boolean} isShown
 */
export function chooseTags({ front: [first], settled, top, panel: { events }, scene: { board: { cols }, layers } }, room, isShown) {
  /** @type {{ cell: number, layer: number }[]} */
  const tags = [];
  const stride = Math.floor((settled - first) / SAMPLES) + 1;
  MOST_BY_ROUND.forEach((most, round) => {
    for (let event = settled - 1; event >= first && tags.length < most; event -= stride) {
      const [cell, layer] = [events.cells[event], events.layers[event]];
      if (top[cell] !== event + 1 || layers[layer].letters === '' || !isShown(cell)) continue;
      if (tags.filter((tag) => tag.layer === layer).length > round) continue;
      const crowded = tags.some((tag) => {
        const gaps = [Math.floor(cell / cols) - Math.floor(tag.cell / cols), (cell % cols) - (tag.cell % cols)];
        return gaps.every((gap, axis) => Math.abs(gap) < room[axis] * (tag.layer === layer ? OWN_ROOMS : 1));
      });
      if (!crowded) tags.push({ cell, layer });
    }
  });
  return tags;
}
