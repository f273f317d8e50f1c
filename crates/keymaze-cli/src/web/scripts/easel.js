// The editor's canvas: shows the draft with its route, and takes strokes from the pointer or the keys.

import { Camera } from './camera.js';
import { clamp, setText } from './dom.js';
import { listenForGestures } from './gestures.js';
import { Painter } from './painter.js';
import { Playhead } from './playhead.js';

/** @import { Brushes } from './brushes.js' */
/** @import { Draft, Sheet } from './draft.js' */
/** @import { Scene } from './scene.js' */

const HINT = 'Drag to paint. Click with the same brush to rub out.';

export class Easel {
  /** @type {number | null} */
  #cursor = null;
  /** @type {((cell: number) => Sheet) | null} */
  #stroke = null;
  /** @type {{ painter: Painter, sheet: Sheet, answer: Scene } | null} */
  #shown = null;
  #waiting = false;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {HTMLElement} place Says what is under the cursor.
   * @param {Draft} draft
   * @param {Brushes} brushes
   * @param {Scene} answer The server's last, of which the route is shown.
   */
  constructor(canvas, place, draft, brushes, answer) {
    this.canvas = canvas;
    this.place = place;
    this.draft = draft;
    this.brushes = brushes;
    this.answer = answer;
    this.camera = new Camera({ ...draft.sheet, kinds: brushes.kinds });
    let painted = -1;
    listenForGestures(canvas, this.camera, {
      moved: () => this.redraw(),
      hover: (cell) => this.#point(cell),
      stroke: (cell, { shiftKey }) => {
        if (cell === null || (this.#stroke && cell === painted)) return;
        this.#stroke ??= brushes.begin(draft.sheet, cell, shiftKey);
        draft.show(this.#stroke(painted = cell));
      },
      strokeEnd: (kept) => {
        this.#stroke = null;
        draft.commit(kept ? draft.sheet : draft.committed);
      },
    });
    new ResizeObserver(() => this.redraw()).observe(canvas);
    addEventListener('themechange', () => this.redraw());
  }

  /** @returns {Record<string, (shift?: boolean) => void>} */
  keys() {
    /** @type {(down: number, right: number) => () => void} */
    const step = (down, right) => () => {
      const [{ rows, cols }, cell] = [this.draft.sheet, this.#cursor ?? 0];
      this.#point(clamp(Math.floor(cell / cols) + down, 0, rows - 1) * cols + clamp((cell % cols) + right, 0, cols - 1));
    };
    const paint = (shift = false) => {
      const cell = this.#cursor;
      if (cell !== null) this.draft.commit(this.brushes.begin(this.draft.sheet, cell, shift)(cell));
    };
    const arrows = { ArrowUp: step(-1, 0), ArrowDown: step(1, 0), ArrowLeft: step(0, -1), ArrowRight: step(0, 1) };
    return { ...this.camera.keys(this.canvas), ...arrows, ' ': paint };
  }

  /** @param {number | null} cell */
  #point(cell) {
    if (cell !== this.#cursor) this.redraw();
    this.#cursor = cell;
  }

  redraw() {
    if (this.#waiting) return;
    this.#waiting = true;
    requestAnimationFrame(() => {
      this.#waiting = false;
      const [{ answer }, { sheet }, { kinds }] = [this, this.draft, this.brushes];
      if (this.#shown?.sheet !== sheet || this.#shown.answer !== answer) {
        const board = this.camera.board = { ...sheet, kinds };
        const fits = answer.board.rows === sheet.rows && answer.board.cols === sheet.cols;
        const playhead = new Playhead({ ...answer, board, blamed: fits ? answer.blamed : [] }, answer.panels[0]);
        playhead.seek(fits ? answer.clock.end : 0, null);
        this.#shown = { painter: new Painter(this.canvas, this.camera, playhead), sheet, answer };
      }
      if (this.#cursor !== null && this.#cursor >= sheet.cells.length) this.#cursor = null;
      const cell = this.#cursor;
      this.#shown.painter.paint(cell);
      setText(this.place, cell === null ? HINT : `${Math.floor(cell / sheet.cols) + 1},${(cell % sheet.cols) + 1} ${kinds[sheet.cells[cell]].name}`);
    });
  }
}
