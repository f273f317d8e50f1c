// The page that `keymaze watch -o` writes.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';

import { BACK_FOR_KEY, HOSTILE_NAME, MUD, folder, geometry, keymaze, open, press } from './harness.js';

const LEVEL = keymaze('generate --size 21x31 --keys 3 --optional-keys 1 --loops 0.2 --mud 0.2 --seed 3'.split(' '));

async function watch(context, input, words = [], options = {}) {
  keymaze(['watch', '-o', 'page.html', ...words], input);
  const { page } = await open(context, pathToFileURL(join(folder, 'page.html')).href, options);
  await page.waitForSelector('[data-tick]');
  await press(page);
  return page;
}

const picture = (page) => page.locator('canvas').evaluateAll((all) => all.map((canvas) => canvas.toDataURL()).join());
const counts = (page, name) => page.locator(`[data-count="${name}"]`).allTextContents();
const tick = async (page) => Number(await page.getAttribute('.player', 'data-tick'));

test('it plays by itself to the cost that solve gives', async (context) => {
  const page = await watch(context, LEVEL, [], { reducedMotion: 'no-preference' });
  await page.waitForSelector('[data-playing=true]');
  await press(page, 'Space');
  const paused = await tick(page);
  await page.waitForTimeout(200);
  assert.equal(await tick(page), paused);
  await press(page, ...Array(4).fill('ArrowUp'), 'Space');
  await page.waitForSelector('[data-playing=false]');
  assert.deepEqual(await counts(page, 'cost'), [keymaze(['solve'], LEVEL).trim()]);
});

test('stepping forward and back gives the same picture', async (context) => {
  const page = await watch(context, LEVEL, ['--compare']);
  await press(page, ']', ']');
  const before = await picture(page);
  for (const [there, back] of [['ArrowRight', 'ArrowLeft'], ['Shift+ArrowLeft', 'Shift+ArrowRight'], ['+', '0'], ['t', 't']]) {
    await press(page, there);
    assert.notEqual(await picture(page), before, there);
    await press(page, back);
    assert.equal(await picture(page), before, back);
  }
  await press(page, 'End');
  await press(page, 'Home', ']', ']');
  assert.equal(await picture(page), before);
});

test('every cell has the colour that the PNG gives it', async (context) => {
  for (const search of ['bfs', 'dijkstra', 'astar']) {
    // Cells this large hold their own letters, so no tag lies over them.
    const page = await watch(context, LEVEL, ['--search', search], { viewport: { width: 1400, height: 1100 } });
    await press(page, ']', ']', ']', 'ArrowRight', 'ArrowRight');
    keymaze(['watch', '--search', search, '--cell', '40', '--at', String(await tick(page)), '-o', 'still.png'], LEVEL);
    const { side, left, top } = await geometry(page, 21, 31);
    const [inPage, inPng] = await page.evaluate(async ([png, ...boards]) => {
      const still = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))]));
      const copy = new OffscreenCanvas(still.width, still.height);
      copy.getContext('2d').drawImage(still, 0, 0);
      return [document.querySelector('canvas'), copy].map((canvas, which) => Array.from({ length: 21 * 31 }, (_, cell) => {
        // The bottom left corner of a cell has no letter, token or rule on it.
        const [x, y, step] = boards[which];
        const at = [x + (cell % 31) * step + 1, y + (Math.floor(cell / 31) + 1) * step - 2];
        return canvas.getContext('2d').getImageData(at[0], at[1], 1, 1).data.join();
      }));
    }, [readFileSync(join(folder, 'still.png'), 'base64'), [left, top, side], [20, 72, 40]]);
    const plain = (colours) => colours.filter((_, cell) => '#.~'.includes(LEVEL.split('\n')[1 + Math.floor(cell / 31)][cell % 31]));
    assert.ok(new Set(plain(inPng)).size > 6);
    assert.deepEqual(plain(inPage), plain(inPng), search);
  }
});

test('the comparison shows 4 steps costing 10 beside 8 steps costing 8', async (context) => {
  const page = await watch(context, MUD, ['--compare']);
  await press(page, 'End');
  assert.deepEqual([await counts(page, 'steps'), await counts(page, 'cost')], [['4', '8'], ['10', '8']]);
  assert.match(await page.textContent('.verdict'), /wades through 3 cells of mud/);
});

test('the return for the key has its marks, its layer and its costs', async (context) => {
  const page = await watch(context, BACK_FOR_KEY);
  assert.equal((await page.locator('.marks button').allTextContents()).join(''), 'SaAaAE');
  await page.getByTitle('Opens door A at 2,5').click();
  await press(page);
  assert.equal(await tick(page), 11);
  await page.mouse.move(...(await geometry(page, 5, 9)).middle(2, 3));
  await press(page);
  assert.deepEqual(await page.locator('.note > *').allTextContents(), ['2,3 floor', 'no keys: cost 1', 'a: cost 9']);
  const both = await picture(page);
  await press(page, 'l');
  assert.equal(await page.textContent('.chip[aria-pressed=true]'), 'no keys');
  assert.notEqual(await picture(page), both);
  await press(page, ']', 'ArrowRight');
  assert.deepEqual([await counts(page, 'keys'), await counts(page, 'cost')], [['a'], ['5']]);
});

test('a file name stays text', async (context) => {
  writeFileSync(join(folder, HOSTILE_NAME), MUD);
  const page = await watch(context, '', [HOSTILE_NAME]);
  assert.deepEqual([await page.textContent('h1'), await page.title()], [HOSTILE_NAME, `${HOSTILE_NAME} · keymaze`]);
  assert.equal(await page.locator('b').count(), 0);
  writeFileSync(join(folder, '<!--<script>.in'), MUD);
  assert.equal(await (await watch(context, '', ['<!--<script>.in'])).textContent('h1'), '<!--<script>.in');
});

test('it fits a phone, with the panels one above the other', async (context) => {
  const page = await watch(context, LEVEL, ['--compare'], { viewport: { width: 360, height: 740 }, colorScheme: 'dark' });
  assert.deepEqual(await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]), [360, 740]);
  assert.equal(await page.locator('.panels.stacked').count(), 1);
  assert.ok((await geometry(page, 21, 31)).side >= 8);
  assert.ok(await page.isHidden('.verdict'));
  await page.getByText('The outcome').click();
  assert.ok(await page.isVisible('.verdict'));
  const boxes = await page.locator('.marks').first().locator('button').evaluateAll((all) => all.map((mark) => mark.getBoundingClientRect().toJSON()));
  assert.ok(boxes.length > 4 && boxes.slice(1).every((box, place) => box.left >= boxes[place].right - 1));
  assert.ok(await page.locator('.layers').evaluate((row) => row.scrollWidth <= row.clientWidth));
});

test('tiny cells keep the letters of their wave, and the ends lie on top', async (context) => {
  const page = await watch(context, `SabAB${'.'.repeat(300)}E`);
  await press(page, 'Shift+ArrowRight');
  await page.evaluate(() => {
    window.written = [];
    CanvasRenderingContext2D.prototype.fillText = (text) => window.written.push(text);
  });
  await press(page, 'ArrowRight');
  assert.deepEqual(await page.evaluate(() => window.written), ['ab', 'A', 'B', 'a', 'b', 'S', 'E']);
});

test('a tour is driven, and tiles are peeled without losing a digit', async (context) => {
  const warehouse = 'S..I.\n..O..\n.O...\nI....\n....I\n';
  const tour = await watch(context, warehouse, ['--problem', 'rover', '--all', '--return']);
  await press(tour, 'End');
  assert.deepEqual(await counts(tour, 'commands'), [String(JSON.parse(keymaze(['rover', '--all', '--return', '--json'], warehouse)).cost)]);

  const ring = [1n, 2n, 3n, 8n, 1n, 4n, 7n, 6n, 5n].map((factor) => factor ** 21n);
  const tiles = await watch(context, `3\n${ring.join(' ')}\n`, ['--problem', 'tiles']);
  await press(tiles, 'End');
  await tiles.mouse.move(...(await geometry(tiles, 3, 3)).middle(3, 1));
  await press(tiles);
  assert.equal(await tiles.textContent('.note div'), `${7n ** 21n} → 1`);
  assert.equal(await tiles.textContent('.caption'), 'Centre 2,2: 21 tiles of kind 1');
});
