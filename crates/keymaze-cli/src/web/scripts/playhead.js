// One panel of a scene at one tick, as in render/playhead.rs.

/** @import { Panel, Scene } from './scene.js' */

/**
 * The number of values in a rising list that are at most `limit`.
 * @param {ArrayLike<number>} list
 * @param {number} limit
 */
function countUpTo(list, limit) {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (list[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class Playhead {
  tick = 0;
  settled = 0;
  /** @type {number | null} The one layer that is shown, or null for all. */
  only = null;
  /** The first event in each of the front's shades, from the faintest. */
  front = [0, 0, 0];

  /**
   * @param {Scene} scene
   * @param {Panel} panel
   */
  constructor(scene, panel) {
    this.scene = scene;
    this.panel = panel;
    /** For each cell, one more than the last event shown on it. */
    this.top = new Uint32Array(scene.board.cells.length);
    /** For each cell, one more than that event's layer, kept here so that painting reads memory in order. */
    this.topLayer = new Uint16Array(scene.board.cells.length);
    this.markTicks = panel.marks.map((mark) => mark.tick);
  }

  /**
   * Going back replays from the start, so the look depends on the tick alone.
   * @param {number} tick
   * @param {number | null} only
   */
  seek(tick, only) {
    const { top, topLayer, scene: { clock }, panel: { ranks, events: { cells, layers } } } = this;
    const target = this.#settledAt(tick);
    if (target < this.settled || only !== this.only) {
      top.fill(0);
      topLayer.fill(0);
      this.settled = 0;
    }
    for (let event = this.settled; event < target; event++) {
      if (only !== null && layers[event] !== only) continue;
      top[cells[event]] = event + 1;
      topLayer[cells[event]] = layers[event] + 1;
    }
    const searching = tick <= (clock.byState ? cells.length - 1 : ranks[ranks.length - 1]);
    this.front = [3, 2, 1].map((trails) => searching ? this.#settledAt(Math.max(0, tick - trails * clock.trail)) : target);
    [this.tick, this.only, this.settled] = [tick, only, target];
  }

  /** @param {number} tick */
  #settledAt(tick) {
    const { events, ranks, ends } = this.panel;
    if (this.scene.clock.byState) return Math.min(events.cells.length, tick + 1);
    return ends[countUpTo(ranks, tick) - 1] ?? 0;
  }

  /** The steps taken on the walk, or null before it begins. */
  get steps() {
    const [{ walk }, spent] = [this.panel, this.tick - this.scene.clock.walkStart];
    return walk && spent >= 0 ? countUpTo(walk.costs, spent) - 1 : null;
  }

  /** The leg that is being walked. */
  get leg() {
    const { steps } = this;
    return steps === null ? undefined : this.panel.walk?.legs.findLast((leg) => leg.from <= steps);
  }

  /** The marks that have come to pass. */
  get marks() {
    return this.panel.marks.slice(0, countUpTo(this.markTicks, this.tick));
  }

  /** What last happened in the search, or in the walk once that has begun. */
  get caption() {
    const last = this.marks.at(-1);
    return last && (this.steps === null || last.tick >= this.scene.clock.walkStart) ? last.text : '';
  }

  /**
   * The number that is written on an event's cell.
   * @param {number} event
   */
  label(event) {
    const { label, events, ranks, ends, products } = this.panel;
    if (label === 'product') return products[event];
    return String(label === 'steps' ? ranks[countUpTo(ends, event)] : events.costs[event]);
  }

  /**
   * Every event on a cell so far.
   * @param {number} cell
   */
  eventsOn(cell) {
    const cells = this.panel.events.cells.subarray(0, this.settled);
    const found = [];
    for (let event = cells.indexOf(cell); event >= 0; event = cells.indexOf(cell, event + 1)) found.push(event);
    return found;
  }

  /**
   * The cells of the way by which the search came to the state shown on `cell`.
   * @param {number} cell
   */
  wayTo(cell) {
    const { cells, parents } = this.panel.events;
    const way = [];
    for (let event = this.top[cell] - 1; event >= 0; event = parents[event] === event ? -1 : parents[event]) {
      way.push(cells[event]);
    }
    return way;
  }
}
