// Plays a scene in markup/player.html.

import { Camera } from './camera.js';
import { secondsAt, tickAt } from './clock.js';
import { clamp, find, make, onButtons, setText } from './dom.js';
import { PanelCard, layerName } from './panel.js';
import { flipTheme } from './theme.js';
import { Timeline } from './timeline.js';

/** @import { Scene } from './scene.js' */

export class Player {
  #tick = 0;
  /** The playing time, which runs on between ticks. */
  #seconds = 0;
  #playing = !matchMedia('(prefers-reduced-motion: reduce)').matches;
  /** @type {number | null} */
  #only = null;
  /** Whether anything but the tick has changed since the last frame. */
  #stale = true;
  /** @type {number | null} */
  #lastFrame = null;
  #frameRequest = 0;
  #listening = new AbortController();
  #resizes = new ResizeObserver(() => this.#arrange());

  /**
   * @param {HTMLElement} root
   * @param {Scene} scene
   * @param {string} name
   */
  constructor(root, scene, name) {
    this.root = root;
    this.scene = scene;
    this.camera = new Camera(scene.board);
    this.cards = scene.panels.map((panel) => new PanelCard(scene, panel, this.camera, () => this.#redraw()));
    this.timeline = new Timeline(find(root, '.timeline', HTMLElement), scene, (tick) => this.#pauseAt(tick));
    this.speed = find(root, '.speed', HTMLSelectElement);
    this.panels = find(root, '.panels', HTMLElement);
    this.chips = [null, ...scene.layers.keys()].map((layer) => {
      const chip = make('button', 'chip', ...layer === null ? ['All'] : layerName(scene.layers[layer]));
      return Object.assign(chip, { onclick: () => this.#showOnly(layer === this.#only ? null : layer) });
    });
    setText(find(root, 'h1', HTMLElement), name);
    setText(find(root, '.verdict', HTMLElement), scene.verdict);
    // A phone needs the room for the boards.
    find(root, '.outcome', HTMLDetailsElement).open = matchMedia('(width >= 640px)').matches;
    this.panels.replaceChildren(...this.cards.map((card) => card.element));
    find(root, '.layers', HTMLElement).replaceChildren(...scene.layers.length > 1 ? this.chips : []);
    this.#listen();
    this.#showOnly(null);
  }

  close() {
    this.#listening.abort();
    this.#resizes.disconnect();
    cancelAnimationFrame(this.#frameRequest);
  }

  #listen() {
    const [{ signal }, { clock, panels, layers }] = [this.#listening, this.scene];
    const marks = panels.flatMap((panel) => panel.marks.map((mark) => mark.tick)).sort((one, other) => one - other);
    /** @param {number} by */
    const shiftGear = (by) => this.speed.selectedIndex = clamp(this.speed.selectedIndex + by, 0, this.speed.length - 1);
    /** @type {Record<string, (stride?: number) => unknown>} A button names the key that it stands for. */
    const actions = {
      ...this.camera.keys(this.cards[0].canvas),
      ' ': () => this.#toggle(),
      ArrowRight: (stride = 1) => this.#pauseAt(this.#tick + stride),
      ArrowLeft: (stride = 1) => this.#pauseAt(this.#tick - stride),
      Home: () => this.#pauseAt(0),
      End: () => this.#pauseAt(clock.end),
      ']': () => this.#pauseAt(marks.find((tick) => tick > this.#tick) ?? clock.end),
      '[': () => this.#pauseAt(marks.findLast((tick) => tick < this.#tick) ?? 0),
      ArrowUp: () => shiftGear(1),
      ArrowDown: () => shiftGear(-1),
      l: () => this.#showOnly(this.#only === layers.length - 1 ? null : (this.#only ?? -1) + 1),
      t: flipTheme,
      '?': () => find(this.root, '.help', HTMLElement).togglePopover(),
    };
    // A presenter's clicker sends these.
    Object.assign(actions, { PageDown: actions[']'], PageUp: actions['['] });
    onButtons(this.root, actions, signal);
    this.root.addEventListener('click', () => this.#redraw(), { signal });
    addEventListener('themechange', () => this.#redraw(), { signal });
    addEventListener('keydown', (event) => {
      const pressesButton = event.key === ' ' && event.target instanceof Element && event.target.matches('button, summary');
      if (!Object.hasOwn(actions, event.key) || pressesButton || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      actions[event.key](event.shiftKey ? 10 : 1);
      this.#redraw();
    }, { signal });
    this.#resizes.observe(this.panels);
  }

  /** Puts compared panels side by side or one above the other, whichever makes the cells larger. */
  #arrange() {
    const [{ canvas }, { rows, cols }] = [this.cards[0], this.scene.board];
    const [beside, above] = [false, true].map((stacked) => {
      this.panels.classList.toggle('stacked', stacked);
      return Math.min(canvas.clientWidth / cols, canvas.clientHeight / rows);
    });
    this.panels.classList.toggle('stacked', above > beside);
    this.timeline.arrange();
    this.#redraw();
  }

  #toggle() {
    const playing = !this.#playing;
    if (this.#tick === this.scene.clock.end) this.#pauseAt(0);
    this.#playing = playing;
  }

  /** @param {number} tick */
  #pauseAt(tick) {
    this.#tick = clamp(tick, 0, this.scene.clock.end);
    [this.#seconds, this.#playing] = [secondsAt(this.scene.clock, this.#tick), false];
    this.#redraw();
  }

  /** @param {number | null} layer */
  #showOnly(layer) {
    // A product has no earlier layer to uncover, so there the chips are only a key.
    if (this.scene.panels[0].label === 'product') return this.chips[0].replaceWith(make('span', 'heading', 'Product:'));
    this.#only = layer;
    this.chips.forEach((chip, place) => chip.ariaPressed = String(place === (layer ?? -1) + 1));
    this.#redraw();
  }

  #redraw() {
    this.#stale = true;
    this.#frameRequest ||= requestAnimationFrame((now) => this.#frame(now));
  }

  /** @param {number} now */
  #frame(now) {
    const [{ clock }, before] = [this.scene, this.#tick];
    if (this.#playing) {
      // A tab that was hidden goes on from where it was.
      this.#seconds += Math.min(0.25, (now - (this.#lastFrame ?? now)) / 1000) * Number(this.speed.value);
      this.#tick = Math.max(before, tickAt(clock, this.#seconds));
      this.#playing = this.#tick < clock.end;
    }
    if (this.#stale || this.#tick !== before) {
      this.cards.forEach((card) => card.show(this.#tick, this.#only));
      this.timeline.show(this.#tick);
      Object.assign(this.root.dataset, { tick: this.#tick, playing: this.#playing });
      find(this.root, '.play', HTMLElement).ariaLabel = this.#playing ? 'Pause' : 'Play';
    }
    [this.#stale, this.#lastFrame] = [false, this.#playing ? now : null];
    this.#frameRequest = this.#playing ? requestAnimationFrame((next) => this.#frame(next)) : 0;
  }
}
