// Paints one panel, as render/picture/panel.rs does.
//
// The colours of all cells go into a bitmap of one pixel a cell, which is scaled onto the canvas. All else
// is drawn only where it is in view and large enough to see, so a million cells play as smoothly as a few.

import { clamp } from './dom.js';
import { Signs, addChevron, tagWidth } from './signs.js';
import { chooseTags } from './tags.js';
import { SHAPES, css, currentTheme, groundColour, lettering, mix } from './theme.js';

/** @import { Camera } from './camera.js' */
/** @import { Playhead } from './playhead.js' */
/** @import { Rgb, Theme } from './theme.js' */

/** The sides of a cell, in CSS pixels, from which it gets a line for the route, small signs, and its number. */
const [LINES_FROM, SIGNS_FROM, NUMBERS_FROM] = [9, 11, 26];
/** The side of a token that is drawn larger than its cell: on a large board, and on a very small one. */
const [LEAST_TOKEN, TINY_TOKEN] = [16, 12];
const RED = 8;
const SHADES = 5;

/** @param {Rgb} colour */
function pixelOf(colour) {
  return new Uint32Array(Uint8Array.of(...colour, 255).buffer)[0];
}

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
}

export class Painter {
  #bitmap = document.createElement('canvas');
  /** The pixel for each layer (after one for none), shade and kind, and the theme that it is in. */
  #palette = { pixels: new Uint32Array(), theme: /** @type {Theme | null} */ (null) };
  #view = { side: 1, left: 0, top: 0 };
  /** @type {number[]} The cells that have a token, in the order of drawing. */
  #tokens = [];
  #image;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   * @param {Playhead} playhead
   */
  constructor(canvas, camera, playhead) {
    this.canvas = canvas;
    this.camera = camera;
    this.playhead = playhead;
    this.board = playhead.scene.board;
    const { rows, cols, cells, kinds } = this.board;
    Object.assign(this.#bitmap, { width: cols, height: rows });
    this.#image = new ImageData(cols, rows);
    for (let cell = 0; cell < cells.length; cell++) if (kinds[cells[cell]].token) this.#tokens.push(cell);
    const heights = kinds.map(({ token }) => SHAPES.indexOf(token?.shape ?? ''));
    this.#tokens.sort((one, other) => heights[cells[one]] - heights[cells[other]]);
  }

  /** @param {number | null} pointed A cell to outline, with the way by which the search came to it. */
  paint(pointed) {
    const { canvas, board } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const { side, left, top } = this.#view = this.camera.view(canvas);
    const [context, size] = [contextOf(canvas), side / devicePixelRatio];
    const signs = new Signs(context, currentTheme());

    this.#fillBitmap(signs.theme, size);
    context.clearRect(0, 0, width, height);
    context.imageSmoothingEnabled = side < 4 && !Number.isInteger(side);
    context.drawImage(this.#bitmap, left, top, board.cols * side, board.rows * side);
    // A frame sets off a map that has no wall round it.
    Object.assign(context, { strokeStyle: css(signs.theme.wall), lineWidth: 2 });
    context.strokeRect(left - 1, top - 1, board.cols * side + 2, board.rows * side + 2);
    if (size >= SIGNS_FROM) this.#drawCells(signs, size);
    if (size >= LINES_FROM) this.#drawRoute(signs);
    if (pointed !== null) this.#drawWay(signs, pointed);
    const least = clamp((Math.max(board.rows, board.cols) * size) / 24, TINY_TOKEN, LEAST_TOKEN) * devicePixelRatio;
    if (size < NUMBERS_FROM) this.#drawTags(signs, least);
    this.#drawTokens(signs, size, least);
    if (pointed !== null) {
      const [[x, y], outline] = [this.#centre(pointed), new Path2D()];
      outline.rect(x - side / 2, y - side / 2, side, side);
      signs.stroke(outline, 4 * devicePixelRatio, signs.theme.paper);
      signs.stroke(outline, 2 * devicePixelRatio, signs.theme.text);
    }
  }

  /** @param {Theme} theme */
  #paletteFor(theme) {
    if (this.#palette.theme !== theme) {
      const grounds = this.board.kinds.map((kind) => groundColour(theme, kind.roughness));
      const layers = [{ hue: 0, tints: Array(SHADES).fill(0) }, ...this.playhead.scene.layers];
      const colours = layers.flatMap(({ hue, tints }) =>
        tints.flatMap((tint) => grounds.map((ground) => mix(ground, theme.hues[hue], tint))));
      this.#palette = { pixels: Uint32Array.from(colours, pixelOf), theme };
    }
    return this.#palette.pixels;
  }

  /**
   * @param {Theme} theme
   * @param {number} size
   */
  #fillBitmap(theme, size) {
    const { top, topLayer, steps, front: [faint, near, first], panel: { walk } } = this.playhead;
    const [{ cells, kinds }, palette] = [this.board, this.#paletteFor(theme)];
    const [pixels, hues, walking] = [new Uint32Array(this.#image.data.buffer), theme.hues.map(pixelOf), steps !== null];
    for (let cell = 0; cell < cells.length; cell++) {
      const event = top[cell];
      const shade = walking ? 0 : event <= faint ? 1 : event <= near ? 2 : event <= first ? 3 : 4;
      pixels[cell] = palette[(topLayer[cell] * SHADES + shade) * kinds.length + cells[cell]];
    }
    if (walk && steps !== null && size < LINES_FROM) {
      // A lone line of tiny cells would be lost in the maze, so it takes in their neighbours.
      const widened = size < 3 && walk.cells.length * 20 < cells.length;
      const [reach, { cols }] = [widened ? Math.min(4, Math.ceil(1 / size)) : 0, this.board];
      walk.legs.forEach(({ from, hue }, leg) => {
        for (const cell of walk.cells.subarray(from, Math.min(steps, walk.legs[leg + 1]?.from ?? steps) + 1)) {
          const [left, right] = [Math.min(reach, cell % cols), Math.min(reach, cols - 1 - (cell % cols))];
          for (let across = -left; across <= right; across++) pixels[cell + across] = hues[hue];
          for (let down = -reach; down <= reach; down++) pixels[cell + down * cols] = hues[hue];
        }
      });
    }
    if (size < SIGNS_FROM) for (const cell of this.#tokens) pixels[cell] = hues[kinds[cells[cell]].token?.hue ?? 0];
    contextOf(this.#bitmap).putImageData(this.#image, 0, 0);
  }

  /** @param {number} cell */
  #centre(cell, lane = 0) {
    const [{ side, left, top }, { cols }] = [this.#view, this.board];
    return [left + ((cell % cols) + 0.5 + lane) * side, top + (Math.floor(cell / cols) + 0.5 + lane) * side];
  }

  /** @param {number[]} point */
  #isNearView([x, y]) {
    const margin = this.#view.side + LEAST_TOKEN;
    return x > -margin && y > -margin && x < this.canvas.width + margin && y < this.canvas.height + margin;
  }

  /**
   * The rules between the cells in view, and what is written on each.
   * @param {Signs} signs
   * @param {number} size
   */
  #drawCells(signs, size) {
    const [{ side, left, top }, { rows, cols }, { context }] = [this.#view, this.board, signs];
    const [[firstCol, endCol], [firstRow, endRow]] = [[left, this.canvas.width, cols], [top, this.canvas.height, rows]]
      .map(([corner, room, count]) => [clamp(Math.floor(-corner / side), 0, count), clamp(Math.ceil((room - corner) / side), 0, count)]);
    Object.assign(context, { fillStyle: css(signs.theme.wall), globalAlpha: 0.12 });
    for (let row = firstRow + 1; row < endRow; row++) context.fillRect(left, top + row * side, cols * side, 1);
    for (let col = firstCol + 1; col < endCol; col++) context.fillRect(left + col * side, top, 1, rows * side);
    context.globalAlpha = 1;
    const walking = this.playhead.steps !== null;
    for (let row = firstRow; row < endRow; row++) {
      for (let col = firstCol; col < endCol; col++) this.#drawCell(signs, row * cols + col, size, walking);
    }
  }

  /**
   * The ground's texture, and the number and keys of the state on it.
   * @param {Signs} signs
   * @param {number} cell
   * @param {number} size
   * @param {boolean} walking
   */
  #drawCell(signs, cell, size, walking) {
    const [{ playhead }, { side }] = [this, this.#view];
    const { token, cost, texture } = this.board.kinds[this.board.cells[cell]];
    const event = walking ? -1 : playhead.top[cell] - 1;
    const letters = event < 0 ? '' : playhead.scene.layers[playhead.topLayer[cell] - 1].letters;
    const numbered = event >= 0 && size >= NUMBERS_FROM;
    if (token || cost === null || !(numbered || texture)) return;
    const [[x, y], room, { data }] = [this.#centre(cell), side * 0.84, this.#image];
    const fill = /** @type {Rgb} */ ([data[4 * cell], data[4 * cell + 1], data[4 * cell + 2]]);
    const ink = lettering(fill);
    // A number or a route would hide a texture in the middle.
    const corner = [x - side * 0.28, y - side * 0.33];
    if (numbered) {
      signs.text(playhead.label(event), [x, letters ? y - side * 0.1 : y], { size: side * 0.36, room }, ink);
      signs.text(letters, [x, y + side * 0.24], { size: side * 0.26, room, bold: true }, mix(fill, ink, 75));
      signs.text(texture, corner, { size: side * 0.3, room, bold: true }, mix(fill, ink, 45));
    } else if (walking && size >= NUMBERS_FROM) {
      signs.text(texture, corner, { size: side * 0.36, room, bold: true }, mix(fill, ink, 45));
    } else {
      signs.text(texture, [x, y], { size: side * 0.6, room, bold: true }, mix(fill, ink, 45));
    }
  }

  /**
   * The steps between `cells` that are in view, with chevrons of `chevronSize` if that is not 0.
   * @param {ArrayLike<number>} cells
   * @param {number} lane
   * @param {number} chevronSize
   */
  #trace(cells, lane, chevronSize) {
    const [line, chevrons] = [new Path2D(), new Path2D()];
    for (let stop = 1, joined = false; stop < cells.length; stop++) {
      const to = this.#centre(cells[stop], lane);
      if (!this.#isNearView(to)) {
        joined = false;
        continue;
      }
      const from = this.#centre(cells[stop - 1], lane);
      if (!joined) line.moveTo(from[0], from[1]);
      joined = true;
      line.lineTo(to[0], to[1]);
      if (chevronSize > 0) addChevron(chevrons, from, to, chevronSize);
    }
    return { line, chevrons };
  }

  /** @param {Signs} signs */
  #drawRoute(signs) {
    const { steps, panel: { walk } } = this.playhead;
    if (!walk || steps === null) return;
    const width = Math.max(walk.width * this.#view.side, 1.6 * devicePixelRatio);
    walk.legs.forEach(({ from, hue, lane }, leg) => {
      const cells = walk.cells.subarray(from, Math.min(steps, walk.legs[leg + 1]?.from ?? steps) + 1);
      const { line, chevrons } = this.#trace(cells, lane, width >= 6 * devicePixelRatio ? width * 0.26 : 0);
      signs.stroke(line, width, signs.theme.hues[hue]);
      signs.stroke(chevrons, width * 0.16, lettering(signs.theme.hues[hue]));
    });
  }

  /**
   * @param {Signs} signs
   * @param {number} cell
   */
  #drawWay(signs, cell) {
    if (this.playhead.steps !== null) return;
    // It runs beside the cells' numbers.
    const { line } = this.#trace(this.playhead.wayTo(cell), 0.41, 0);
    signs.stroke(line, Math.max(this.#view.side * 0.05, 1.5 * devicePixelRatio), signs.theme.text);
  }

  /**
   * The waves' letters, each above a cell of its front.
   * @param {Signs} signs
   * @param {number} height
   */
  #drawTags(signs, height) {
    const [{ side }, { layers }] = [this.#view, this.playhead.scene];
    const widest = tagWidth(Math.max(0, ...layers.map(({ letters }) => letters.length)), height);
    const room = [(height * 1.2) / side, widest / side];
    for (const { cell, layer } of chooseTags(this.playhead, room, (front) => this.#isNearView(this.#centre(front)))) {
      const [[x, y], half] = [this.#centre(cell), tagWidth(layers[layer].letters.length, height) / 2];
      signs.tag(layers[layer], [clamp(x, half, this.canvas.width - half), Math.max(y - (side + height) / 2, height * 0.6)], height);
    }
  }

  /**
   * The map's tokens with their rings, the pins, and the walker.
   * @param {Signs} signs
   * @param {number} size
   * @param {number} least
   */
  #drawTokens(signs, size, least) {
    const [{ side }, { cells, kinds }, { tick, scene: { blamed, clock } }] = [this.#view, this.board, this.playhead];
    for (const centre of tick >= clock.end ? blamed.map((cell) => this.#centre(cell)) : []) {
      signs.square(centre, Math.max(side * 0.84, least) * 1.7, 0.5, signs.theme.hues[RED]);
      signs.square(centre, Math.max(side * 0.84, least) * 1.4, 0.5, signs.theme.paper);
    }
    for (const cell of this.#tokens) {
      const [{ token, rare }, centre] = [kinds[cells[cell]], this.#centre(cell)];
      if (token && (rare || size >= SIGNS_FROM) && this.#isNearView(centre)) {
        signs.token(token, centre, Math.max(side * 0.84, rare ? least : 0));
      }
    }
    for (const { cell, token, pinned } of size >= SIGNS_FROM ? this.playhead.marks : []) {
      const [x, y] = this.#centre(cell);
      const across = Math.max(side * 0.32, least);
      // It stays clear of the cell's number.
      const out = side * 0.2 + across * 0.56;
      if (pinned && this.#isNearView([x, y])) signs.token(token, [x + out, y - out], across);
    }
    const { steps, leg, panel: { walk } } = this.playhead;
    if (walk && leg && steps !== null && steps + 1 < walk.cells.length) {
      const [centre, across] = [this.#centre(walk.cells[steps], leg.lane), Math.max(side * 0.62, 11 * devicePixelRatio)];
      signs.square(centre, across, 0.5, signs.theme.text);
      signs.square(centre, across * 0.6, 0.5, signs.theme.hues[leg.hue]);
    }
  }
}
