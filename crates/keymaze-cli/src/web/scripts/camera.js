// Zoom and pan. Compared panels share one camera, so they show the same cells.

import { clamp } from './dom.js';

/** @import { Board } from './scene.js' */
/** @typedef {{ side: number, left: number, top: number }} View A cell's side and the board's corner, in device pixels. */

/** The side of a cell in CSS pixels: at most when the board is fitted, and at most when zoomed. */
const [LARGEST_FIT, LARGEST_ZOOM] = [128, 160];

/** The CSS pixels, on both sides together, that are left for the frame and for tokens that overhang. */
const MARGIN = 16;

export class Camera {
  zoom = 1;
  /** The middle of the view, as shares of the board's width and height. */
  centre = [0.5, 0.5];

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @returns {View}
   */
  view(canvas) {
    const exact = this.#fitted(canvas) * this.zoom;
    // Whole pixels keep the cells equal, but would shrink a board of tiny cells too much.
    const side = exact >= 4 ? Math.floor(exact) : exact;
    const [left, top] = [[canvas.width, this.board.cols], [canvas.height, this.board.rows]].map(([room, cells], axis) => {
      const spare = room - cells * side;
      return Math.round(spare >= 0 ? spare / 2 : clamp(room / 2 - this.centre[axis] * cells * side, spare, 0));
    });
    return { side, left, top };
  }

  /** @param {HTMLCanvasElement} canvas */
  #fitted({ width, height }) {
    const [{ rows, cols }, margin] = [this.board, MARGIN * devicePixelRatio];
    return Math.max(0.001, Math.min((width - margin) / cols, (height - margin) / rows, LARGEST_FIT * devicePixelRatio));
  }

  /**
   * The cell at a point of the canvas, or null off the board.
   * @param {HTMLCanvasElement} canvas
   * @param {number[]} point
   */
  cellAt(canvas, [x, y]) {
    const [{ side, left, top }, { rows, cols }] = [this.view(canvas), this.board];
    const [row, col] = [Math.floor((y - top) / side), Math.floor((x - left) / side)];
    return row >= 0 && row < rows && col >= 0 && col < cols ? row * cols + col : null;
  }

  /**
   * Zooms about a point of the canvas, and then drags the board by `shift`.
   * @param {HTMLCanvasElement} canvas
   * @param {number} factor
   * @param {number[]} shift
   * @param {number[]} about
   */
  move(canvas, factor, shift = [0, 0], about = [canvas.width / 2, canvas.height / 2]) {
    const before = this.view(canvas);
    this.zoom = clamp(this.zoom * factor, 1, (LARGEST_ZOOM * devicePixelRatio) / this.#fitted(canvas));
    const { side } = this.view(canvas);
    const axes = [[before.left, canvas.width, this.board.cols], [before.top, canvas.height, this.board.rows]];
    this.centre = axes.map(([corner, room, cells], axis) => {
      const under = (about[axis] - corner) / before.side;
      return (under + (room / 2 - about[axis] - shift[axis]) / side) / cells;
    });
  }

  fit() {
    [this.zoom, this.centre] = [1, [0.5, 0.5]];
  }

  /**
   * What the keys for zooming and panning do.
   * @param {HTMLCanvasElement} canvas
   * @returns {Record<string, () => void>}
   */
  keys(canvas) {
    const step = 60 * devicePixelRatio;
    return {
      '+': () => this.move(canvas, 1.5),
      '=': () => this.move(canvas, 1.5),
      '-': () => this.move(canvas, 1 / 1.5),
      0: () => this.fit(),
      w: () => this.move(canvas, 1, [0, step]),
      a: () => this.move(canvas, 1, [step, 0]),
      s: () => this.move(canvas, 1, [0, -step]),
      d: () => this.move(canvas, 1, [-step, 0]),
    };
  }
}
