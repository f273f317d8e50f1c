// The slider, with each panel's marks along it.

import { duration, secondsAt, tickAt } from './clock.js';
import { find, make } from './dom.js';
import { badge } from './theme.js';

/** @import { Scene } from './scene.js' */

/** Past this, a panel's marks would be a smear. The keys still jump between them. */
const MOST_MARKS = 120;

export class Timeline {
  /**
   * @param {HTMLElement} root
   * @param {Scene} scene
   * @param {(tick: number) => void} seek
   */
  constructor(root, { clock, panels }, seek) {
    this.clock = clock;
    this.root = root;
    this.slider = find(root, 'input', HTMLInputElement);
    this.slider.oninput = () => seek(tickAt(clock, (this.slider.valueAsNumber / 10000) * duration(clock)));
    root.style.setProperty('--walk', String(this.#share(clock.walkStart)));
    root.querySelectorAll('.marks').forEach((row, place) => {
      const marks = panels[place]?.marks ?? [];
      row.replaceChildren(...(marks.length > MOST_MARKS ? [] : marks).map(({ tick, token, text }) => {
        const button = make('button', '', badge(token));
        button.style.setProperty('--at', String(this.#share(tick)));
        return Object.assign(button, { title: text, ariaLabel: text, tabIndex: -1, onclick: () => seek(tick) });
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
