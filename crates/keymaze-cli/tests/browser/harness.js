// Runs the built keymaze, and opens what it makes in headless Chromium.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { after } from 'node:test';
import { fileURLToPath } from 'node:url';

import { chromium } from 'playwright-core';

export const MUD = '5 7\n#######\n#S~~~E#\n#.###.#\n#.....#\n#######\n';
export const BACK_FOR_KEY = '5 9\n#########\n#S..A..E#\n#.#######\n#..a....#\n#########\n';
export const HOSTILE_NAME = '<b onclick=x>.in';

export const binary = resolve(process.env.KEYMAZE ?? fileURLToPath(new URL('../../../../target/debug/keymaze', import.meta.url)));
export const folder = mkdtempSync(join(tmpdir(), 'keymaze-'));

const executablePath = process.env.CHROMIUM ?? process.env.PATH?.split(delimiter).map((path) => join(path, 'chromium')).find(existsSync);
assert.ok(executablePath, 'put chromium on PATH, or name a browser in CHROMIUM');
const args = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'];
const browser = await chromium.launch({ executablePath, args });

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * The standard output of a run in the scratch folder.
 * @param {string[]} words
 */
export function keymaze(words, input = '') {
  return execFileSync(binary, words, { cwd: folder, input, encoding: 'utf8', maxBuffer: 1 << 26 });
}

/**
 * Opens a page for one test, which fails if the page logs an error or asks for anything but `allowed`.
 * @param {import('node:test').TestContext} test
 * @param {string} address
 * @param {import('playwright-core').BrowserContextOptions} options
 */
export async function open(test, address, options = {}, allowed = [address]) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, reducedMotion: 'reduce', ...options });
  /** @type {string[]} */
  const faults = [];
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('pageerror', (error) => faults.push(String(error)));
  page.on('request', (request) => allowed.includes(request.url()) || faults.push(request.url()));
  test.after(async () => {
    await page.context().close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  return { page, faults };
}

/**
 * Presses keys, and waits until the page has painted their effect.
 * @param {import('playwright-core').Page} page
 * @param {...string} keys
 */
export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

/**
 * Where the first canvas shows a board that is fitted to it.
 * @param {import('playwright-core').Page} page
 * @param {number} rows
 * @param {number} cols
 */
export async function geometry(page, rows, cols) {
  const { x, y, width, height } = await page.locator('canvas').first().evaluate((canvas) => {
    const box = canvas.getBoundingClientRect();
    return { x: box.x, y: box.y, width: canvas.clientWidth, height: canvas.clientHeight };
  });
  const side = Math.floor(Math.min((width - 16) / cols, (height - 16) / rows, 128));
  const [left, top] = [Math.round((width - cols * side) / 2), Math.round((height - rows * side) / 2)];
  /** @type {(row: number, col: number) => [number, number]} The middle of a cell, counted from 1, on the page. */
  const middle = (row, col) => [x + left + (col - 0.5) * side, y + top + (row - 0.5) * side];
  return { side, left, top, middle };
}
