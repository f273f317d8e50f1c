// The row of brushes, and what a stroke of one does.

import { find, make } from './dom.js';
import { badge } from './theme.js';

/** @import { Sheet } from './draft.js' */
/** @import { Kind } from './scene.js' */

/** The server lists the kinds in this order, and then the rest. */
export const [WALL, FLOOR] = [0, 1];

export class Brushes {
  chosen = WALL;

  /**
   * @param {HTMLElement} root
   * @param {Kind[]} kinds
   * @param {number} common How many of the kinds get a button. The rest go in a list.
   */
  constructor(root, kinds, common) {
    this.kinds = kinds;
    this.buttons = kinds.slice(0, common).map(({ name, token, roughness, texture }, kind) => {
      const sample = token ? badge(token) : make('span', `badge ground ${roughness === null ? 'wall' : ''}`, texture);
      sample.style.setProperty('--tint', `${roughness ?? 0}%`);
      return Object.assign(make('button', 'chip', sample, make('span', 'name', name)), { ariaLabel: name, onclick: () => this.choose(kind) });
    });
    this.more = find(root, 'select', HTMLSelectElement);
    this.more.append(...kinds.slice(common).map(({ name }, place) => new Option(name, String(common + place))));
    this.more.onchange = () => this.choose(Number(this.more.value));
    root.prepend(...this.buttons);
    this.choose(WALL);
  }

  /** @param {number} kind */
  choose(kind) {
    this.chosen = (kind + this.kinds.length) % this.kinds.length;
    this.buttons.forEach((button, place) => button.ariaPressed = String(place === this.chosen));
    this.more.value = this.chosen < this.buttons.length ? '' : String(this.chosen);
  }

  /**
   * Begins a stroke. A click on the brush's own kind rubs it out, and a drag from there does not.
   * @param {Sheet} sheet
   * @param {number} first
   * @param {boolean} adding Whether a lone exit stays, instead of moving.
   * @returns {(cell: number) => Sheet} The sheet, once the stroke has gone on to a cell.
   */
  begin(sheet, first, adding) {
    const [{ chosen, kinds }, { cols }] = [this, sheet];
    const { token, name } = kinds[chosen];
    const lone = sheet.cells.indexOf(chosen) === sheet.cells.lastIndexOf(chosen);
    const moves = name === 'start' || (name === 'exit' && lone && !adding);
    const onItsOwn = sheet.cells[first] === chosen && !moves;
    let [cells, last, dragged] = [sheet.cells, first, false];
    return (cell) => {
      dragged ||= cell !== first;
      const kind = onItsOwn && !dragged ? FLOOR : chosen;
      if (moves || token?.shape === 'disc') {
        // An end or a key is carried, and leaves no trail.
        cells = moves ? sheet.cells.map((old) => old === chosen ? FLOOR : old) : sheet.cells.slice();
        if (onItsOwn) cells[first] = FLOOR;
        cells[cell] = kind;
      } else {
        cells = cells.slice();
        // A drag spares the tokens that it crosses.
        for (const next of cellsBetween(last, cell, cols)) if (next === first || !kinds[cells[next]].token) cells[next] = kind;
      }
      last = cell;
      return { ...sheet, cells };
    };
  }
}

/**
 * A line of cells that share sides, so that a quick stroke of floor can be walked.
 * @param {number} from
 * @param {number} to
 * @param {number} cols
 */
function cellsBetween(from, to, cols) {
  const [down, right] = [Math.floor(to / cols) - Math.floor(from / cols), (to % cols) - (from % cols)];
  const length = Math.abs(down) + Math.abs(right);
  return Array.from({ length: length + 1 }, (_, step) => {
    const rows = Math.round((step * Math.abs(down)) / (length || 1));
    return from + Math.sign(down) * rows * cols + Math.sign(right) * (step - rows);
  });
}
