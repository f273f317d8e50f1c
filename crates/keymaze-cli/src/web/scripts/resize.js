// A sheet at another size.

import { FLOOR, WALL } from './brushes.js';

/** @import { Sheet } from './draft.js' */
/** @import { Kind } from './scene.js' */

/**
 * @param {{ rows: number, cols: number }} size
 * @param {number} cell
 */
function isOnBorder({ rows, cols }, cell) {
  return cell < cols || cell >= (rows - 1) * cols || cell % cols === 0 || cell % cols === cols - 1;
}

/**
 * Keeps the top left, and fills what is new with floor. A wall all round moves with the edge, with any exit in it.
 * @param {Sheet} old
 * @param {number} rows
 * @param {number} cols
 * @param {Kind[]} kinds
 * @returns {Sheet}
 */
export function resized(old, rows, cols, kinds) {
  const walled = old.cells.every((kind, cell) => kind === WALL || kinds[kind].name === 'exit' || !isOnBorder(old, cell));
  const [oldRows, oldCols] = [[rows, old.rows], [cols, old.cols]].map(([count, oldCount]) => Array.from({ length: count }, (_, line) => {
    if (walled && line === count - 1) return oldCount - 1;
    return line < oldCount - Number(walled) ? line : null;
  }));
  const cells = new Uint16Array(rows * cols).map((_, cell) => {
    const [row, col] = [oldRows[Math.floor(cell / cols)], oldCols[cell % cols]];
    if (row !== null && col !== null) return old.cells[row * old.cols + col];
    return walled && isOnBorder({ rows, cols }, cell) ? WALL : FLOOR;
  });
  return { rows, cols, cells };
}
