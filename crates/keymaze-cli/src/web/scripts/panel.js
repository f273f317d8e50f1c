// One panel's card: its counts, its canvas, its caption, and the note on the cell under the pointer.

import { clamp, grouped, make, setText } from './dom.js';
import { listenForGestures } from './gestures.js';
import { Painter } from './painter.js';
import { Playhead } from './playhead.js';
import { badge } from './theme.js';

/** @import { Camera } from './camera.js' */
/** @import { Layer, Panel, Scene } from './scene.js' */

/** The most states that the note lists. */
const NOTE_LINES = 8;

/** @param {Layer} layer */
export function layerName({ hue, name, tints }) {
  const swatch = badge({ shape: 'block', hue, letter: '' });
  swatch.classList.add('swatch');
  swatch.style.setProperty('--tint', `${tints[1]}%`);
  return [swatch, name];
}

export class PanelCard {
  canvas = make('canvas', '');
  #caption = make('p', 'caption');
  #note = make('div', 'note');
  /** @type {Map<string, HTMLElement>} */
  #counts = new Map();
  /** @type {{ cell: number, x: number, y: number } | null} */
  #pointed = null;

  /**
   * @param {Scene} scene
   * @param {Panel} panel
   * @param {Camera} camera
   * @param {() => void} redraw
   */
  constructor(scene, panel, camera, redraw) {
    this.playhead = new Playhead(scene, panel);
    this.painter = new Painter(this.canvas, camera, this.playhead);
    const hasKeys = scene.layers.some((layer) => layer.letters !== '');
    const walked = scene.setting === 'warehouse' ? ['commands'] : ['steps', 'cost', ...hasKeys ? ['keys'] : []];
    const names = panel.label === 'product' ? ['centres peeled'] : ['states explored', ...walked];
    const counts = names.map((name) => {
      const value = make('dd', '');
      value.dataset.count = name;
      this.#counts.set(name, value);
      return make('div', '', make('dt', '', name), value);
    });
    Object.assign(this.canvas, { role: 'img', ariaLabel: `${panel.title}. ${scene.verdict}` });
    const head = make('header', '', make('h2', '', panel.title), make('dl', '', ...counts));
    this.element = make('section', 'card', head, make('div', 'stage', this.canvas, this.#note), this.#caption);
    listenForGestures(this.canvas, camera, {
      moved: redraw,
      hover: (cell, { offsetX, offsetY }) => {
        this.#pointed = cell === null ? null : { cell, x: offsetX, y: offsetY };
        redraw();
      },
    });
  }

  /**
   * @param {number} tick
   * @param {number | null} only
   */
  show(tick, only) {
    const { playhead } = this;
    playhead.seek(tick, only);
    this.painter.paint(this.#pointed?.cell ?? null);
    const { steps, scene, panel: { walk } } = playhead;
    const waiting = tick < scene.clock.walkStart ? '–' : 'none';
    const moves = steps === null ? waiting : grouped(steps);
    /** @type {Record<string, string>} */
    const values = {
      'centres peeled': grouped(playhead.marks.length),
      'states explored': grouped(playhead.settled),
      steps: moves,
      commands: moves,
      cost: walk && steps !== null ? grouped(walk.costs[steps]) : waiting,
      keys: playhead.leg?.keys || '–',
    };
    for (const [name, element] of this.#counts) setText(element, values[name]);
    setText(this.#caption, playhead.caption);
    this.#showNote();
  }

  #showNote() {
    const note = this.#note;
    note.hidden = this.#pointed === null;
    if (!this.#pointed) return;
    const [{ cell, x, y }, { playhead, canvas }] = [this.#pointed, this];
    const { scene: { board, layers }, panel: { label, events, products } } = playhead;
    const { name, cost } = board.kinds[board.cells[cell]];
    const place = `${Math.floor(cell / board.cols) + 1},${(cell % board.cols) + 1}`;
    const here = playhead.eventsOn(cell);
    const lines = label === 'product'
      ? [make('div', '', [...new Set(here.map((event) => products[event]))].join(' → '))]
      : here.slice(0, NOTE_LINES).map((event) => {
        const steps = label === 'steps' ? `step ${playhead.label(event)}, ` : '';
        return make('div', '', ...layerName(layers[events.layers[event]]), `: ${steps}cost ${grouped(events.costs[event])}`);
      });
    if (here.length > lines.length && label !== 'product') lines.push(make('div', '', `and ${here.length - lines.length} more`));
    if (here.length === 0 && cost !== null) lines.push(make('div', '', 'not reached yet'));
    note.replaceChildren(make('strong', '', `${place} ${name}${cost && cost > 1 ? `, costs ${cost}` : ''}`), ...lines);
    const above = y + 24 + note.offsetHeight > canvas.clientHeight;
    note.style.left = `${clamp(x + 16, 0, canvas.clientWidth - note.offsetWidth)}px`;
    note.style.top = `${above ? y - 16 - note.offsetHeight : y + 24}px`;
  }
}
