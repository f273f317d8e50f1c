// The slider, with each panel's marks along it.

import { duration, secondsAt, tickAt } from './clock.js';
import { find, make } from './dom.js';
import { SHAPES, badge } from './theme.js';

/** @import { Mark, Scene } from './scene.js' */

export class Timeline {
  /**
   * @param {HTMLElement} root
   * @param {Scene} scene
   * @param {(tick: number) => void} seek
   */
  constructor(root, { clock, panels }, seek) {
    this.clock = clock;
    this.root = root;
    this.panels = panels;
    this.seek = seek;
    this.slider = find(root, 'input', HTMLInputElement);
    this.slider.oninput = () => seek(tickAt(clock, (this.slider.valueAsNumber / 10000) * duration(clock)));
    root.style.setProperty('--walk', String(this.#share(clock.walkStart)));
  }

  /** Shows the marks that have room: ends first, then keys, then doors. The keyboard still jumps to the rest. */
  arrange() {
    this.root.querySelectorAll('.marks').forEach((row, place) => {
      const [gap, marks] = [row.clientHeight / row.clientWidth, this.panels[place]?.marks ?? []];
      /** @type {Mark[]} */
      const kept = [];
      for (const mark of SHAPES.toReversed().flatMap((shape) => marks.filter(({ token }) => token.shape === shape))) {
        if (kept.every(({ tick }) => Math.abs(this.#share(tick) - this.#share(mark.tick)) >= gap)) kept.push(mark);
      }
      row.replaceChildren(...kept.sort((one, other) => one.tick - other.tick).map(({ tick, token, text }) => {
        const button = make('button', '', badge(token));
        button.style.setProperty('--at', String(this.#share(tick)));
        return Object.assign(button, { title: text, ariaLabel: text, tabIndex: -1, onclick: () => this.seek(tick) });
      }));
    });
  }

  /** @param {number} tick */
  #share(tick) {
    return secondsAt(this.clock, tick) / duration(this.clock);
  }

  /** @param {number} tick */
  show(tick) {
    const { walkStart, end } = this.clock;
    this.slider.valueAsNumber = Math.round(this.#share(tick) * 10000);
    this.slider.ariaValueText = `${tick < walkStart ? 'search' : 'walk'}, tick ${tick} of ${end}`;
    this.root.style.setProperty('--now', String(this.#share(tick)));
  }
}
