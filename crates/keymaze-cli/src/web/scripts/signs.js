// Tokens, letters and lines on a canvas, in the proportions of render/picture/panel.rs.

import { css, lettering } from './theme.js';

/** @import { Layer, Token } from './scene.js' */
/** @import { Rgb, Theme } from './theme.js' */

export class Signs {
  #font = '';

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Theme} theme
   */
  constructor(context, theme) {
    this.context = context;
    this.theme = theme;
    Object.assign(context, { textAlign: 'center', lineCap: 'round', lineJoin: 'round' });
  }

  /**
   * @param {number[]} centre
   * @param {number} side
   * @param {number} roundness A disc at 0.5.
   * @param {Rgb} colour
   */
  square([x, y], side, roundness, colour) {
    this.context.fillStyle = css(colour);
    this.context.beginPath();
    this.context.roundRect(x - side / 2, y - side / 2, side, side, side * roundness);
    this.context.fill();
  }

  /**
   * Writes no wider than `room`, unless that would be too small to read.
   * @param {string} text
   * @param {number[]} centre
   * @param {{ size: number, room: number, bold?: boolean }} face
   * @param {Rgb} colour
   */
  text(text, [x, y], { size, room, bold }, colour) {
    const fitted = Math.min(size, room / (0.62 * text.length));
    if (text === '' || fitted < 6) return;
    const font = `${bold ? 700 : 500} ${fitted.toFixed(1)}px system-ui, sans-serif`;
    // Setting a font is the slowest part of writing.
    if (font !== this.#font) this.context.font = this.#font = font;
    this.context.fillStyle = css(colour);
    this.context.fillText(text, x, y + fitted * 0.36);
  }

  /**
   * @param {Token} token
   * @param {number[]} centre
   * @param {number} side
   */
  token({ shape, hue, letter }, [x, y], side) {
    const [{ floor, paper, hues }, ring] = [this.theme, shape === 'ring'];
    const roundness = shape === 'block' ? 0.14 : 0.5;
    // A rim parts it from a route or a wave of its own colour.
    this.square([x, y], side * 1.13, roundness, paper);
    this.square([x, y], side, roundness, hues[hue]);
    if (ring) this.square([x, y], side * 0.76, 0.5, floor);
    const raised = letter === letter.toUpperCase() ? 0 : side * 0.05;
    const face = { size: side * (ring ? 0.52 : 0.66), room: side * 0.8, bold: true };
    this.text(letter, [x, y - raised], face, lettering(ring ? floor : hues[hue]));
  }

  /**
   * A wave's letters on a pill.
   * @param {Layer} layer
   * @param {number[]} centre
   * @param {number} height
   */
  tag({ letters, hue }, [x, y], height) {
    const [pill, reach, colour] = [new Path2D(), (tagWidth(letters.length, height) - height * 1.2) / 2, this.theme.hues[hue]];
    pill.moveTo(x - reach, y);
    pill.lineTo(x + reach, y);
    this.stroke(pill, height * 1.2, colour);
    this.stroke(pill, height * 0.94, this.theme.text);
    this.text(letters, [x, y - height * 0.04], { size: height * 0.8, room: Infinity, bold: true }, this.theme.paper);
  }

  /**
   * @param {Path2D} path
   * @param {number} width
   * @param {Rgb} colour
   */
  stroke(path, width, colour) {
    Object.assign(this.context, { lineWidth: width, strokeStyle: css(colour) });
    this.context.stroke(path);
  }
}

/**
 * @param {number} letters
 * @param {number} height
 */
export function tagWidth(letters, height) {
  return height * (1.1 + 0.55 * letters);
}

/**
 * Adds a sign of a step's direction, halfway along it.
 * @param {Path2D} path
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} size
 */
export function addChevron(path, [x, y], [toX, toY], size) {
  const [midX, midY, dx, dy] = [(x + toX) / 2, (y + toY) / 2, Math.sign(toX - x) * size, Math.sign(toY - y) * size];
  path.moveTo(midX - dx / 2 + dy, midY - dy / 2 - dx);
  path.lineTo(midX + dx / 2, midY + dy / 2);
  path.lineTo(midX - dx / 2 - dy, midY - dy / 2 + dx);
}
