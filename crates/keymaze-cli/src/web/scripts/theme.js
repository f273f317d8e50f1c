// The colours, which come from render/theme.rs.

import { embedded, make } from './dom.js';

/** @import { Token } from './scene.js' */
/** @typedef {[number, number, number]} Rgb */
/** @typedef {{ paper: Rgb, text: Rgb, muted: Rgb, wall: Rgb, floor: Rgb, rough: Rgb, hues: Rgb[] }} Theme */

/** @type {{ light: Theme, dark: Theme }} */
const themes = embedded.themes;
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
let flipped = false;

/** Where tokens overlap, the later shape lies on top. */
export const SHAPES = ['block', 'disc', 'ring'];

export function currentTheme() {
  return systemIsDark.matches === flipped ? themes.light : themes.dark;
}

export function flipTheme() {
  flipped = !flipped;
  applyTheme();
}

function applyTheme() {
  const { hues, ...named } = currentTheme();
  const { style } = document.documentElement;
  style.colorScheme = currentTheme() === themes.dark ? 'dark' : 'light';
  for (const [name, colour] of Object.entries(named)) style.setProperty(`--${name}`, css(colour));
  hues.forEach((colour, hue) => {
    style.setProperty(`--hue${hue}`, css(colour));
    style.setProperty(`--on${hue}`, css(lettering(colour)));
  });
  dispatchEvent(new Event('themechange'));
}

/** @param {Rgb} colour */
export function css(colour) {
  return `rgb(${colour.join(' ')})`;
}

/**
 * `under` with `percent` of `over` laid on it.
 * @param {Rgb} under
 * @param {Rgb} over
 * @param {number} percent
 */
export function mix(under, over, percent) {
  return /** @type {Rgb} */ (under.map((level, at) => Math.floor((level * (100 - percent) + over[at] * percent) / 100)));
}

/**
 * Dark or white, whichever is easier to read on a colour.
 * @param {Rgb} colour
 */
export function lettering([red, green, blue]) {
  return 3 * red + 6 * green + blue > 1350 ? themes.light.text : themes.light.floor;
}

/**
 * @param {Theme} theme
 * @param {number | null} roughness
 */
export function groundColour(theme, roughness) {
  return roughness === null ? theme.wall : mix(theme.floor, theme.rough, roughness);
}

/**
 * A token as an element, which follows the theme by itself.
 * @param {Token} token
 */
export function badge({ shape, hue, letter }) {
  const made = make('span', `badge ${shape}`, letter);
  made.style.setProperty('--hue', `var(--hue${hue})`);
  made.style.setProperty('--on', `var(--on${hue})`);
  return made;
}

systemIsDark.addEventListener('change', applyTheme);
applyTheme();
