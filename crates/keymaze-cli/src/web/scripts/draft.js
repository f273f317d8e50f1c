// The maze that is being edited, with its history.

/** @typedef {{ rows: number, cols: number, cells: Uint16Array }} Sheet */
/** @typedef {{ rows: number, cols: number, cells: number[] }} WireSheet */

/** The history forgets its oldest steps past this many cells. */
const HISTORY_CELLS = 100_000_000;

/**
 * @param {Sheet} one
 * @param {Sheet} other
 */
function sameSheet(one, other) {
  return one === other || (one.cols === other.cols && one.rows === other.rows && one.cells.every((kind, cell) => kind === other.cells[cell]));
}

/**
 * @param {WireSheet} wire
 * @returns {Sheet}
 */
export function readSheet({ rows, cols, cells }) {
  return { rows, cols, cells: Uint16Array.from(cells) };
}

export class Draft {
  /** @type {Sheet[]} */
  past = [];
  /** @type {Sheet[]} */
  future = [];

  /**
   * @param {Sheet} sheet
   * @param {() => void} changed
   */
  constructor(sheet, changed) {
    /** What is shown. It is never changed in place. */
    this.sheet = sheet;
    /** The last step of the history, which differs from the sheet in the middle of a stroke. */
    this.committed = sheet;
    this.saved = sheet;
    this.changed = changed;
  }

  get isUnsaved() {
    return !sameSheet(this.sheet, this.saved);
  }

  toJSON() {
    return { ...this.sheet, cells: Array.from(this.sheet.cells) };
  }

  /** @param {Sheet} sheet */
  show(sheet) {
    this.sheet = sheet;
    this.changed();
  }

  /** Makes `sheet` one step of the history. */
  commit(sheet = this.sheet) {
    if (!sameSheet(sheet, this.committed)) {
      this.past = [...this.past.slice(-HISTORY_CELLS / sheet.cells.length), this.committed];
      [this.committed, this.future] = [sheet, []];
    }
    this.show(sheet);
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /**
   * @param {Sheet[]} from
   * @param {Sheet[]} to
   */
  #travel(from, to) {
    const sheet = from.pop();
    if (!sheet) return;
    to.push(this.committed);
    this.show(this.committed = sheet);
  }
}
