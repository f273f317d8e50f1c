// The page that `keymaze edit` serves.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';

import { BACK_FOR_KEY, HOSTILE_NAME, MUD, binary, folder, geometry, keymaze, open, press } from './harness.js';

const file = join(folder, HOSTILE_NAME);

async function edit(context, text) {
  writeFileSync(file, text);
  const server = spawn(binary, ['edit', file, '--no-open'], { stdio: ['ignore', 'pipe', 'ignore'] });
  context.after(() => server.kill());
  const [address] = await once(createInterface(server.stdout), 'line');
  const { page, faults } = await open(context, address, {}, [address, address.replace('/?', '/order?')]);
  const costs = (cost) => page.locator('.cost', { hasText: new RegExp(`^${cost}$`) }).waitFor();
  await costs(keymaze(['solve'], text).trim());
  const [rows, cols] = text.split(/\s/, 2).map(Number);
  return { page, faults, costs, middle: (await geometry(page, rows, cols)).middle };
}

async function save(page) {
  await press(page, 'Control+s');
  await page.locator('.message', { hasText: /saved/i }).waitFor();
  return readFileSync(file, 'utf8');
}

test('painting a wall changes the cost, and saves', async (context) => {
  const { page, costs, middle } = await edit(context, MUD);
  assert.deepEqual([await page.textContent('.editor h1'), await page.locator('b').count()], [HOSTILE_NAME, 0]);
  await page.mouse.click(...middle(4, 4));
  await costs(10);
  assert.equal(readFileSync(file, 'utf8'), MUD);
  await press(page, 'Control+z');
  await costs(8);
  assert.ok(await page.isHidden('.unsaved'));
  await press(page, 'Control+Shift+z');
  await costs(10);
  assert.equal(await save(page), MUD.replace('#.....#', '#..#..#'));
});

test('a drag paints a line, spares tokens, and is one step to undo', async (context) => {
  const { page, costs, middle } = await edit(context, BACK_FOR_KEY);
  await page.getByRole('button', { name: 'mud' }).click();
  await page.mouse.move(...middle(2, 3));
  await page.mouse.down();
  await page.mouse.move(...middle(2, 8));
  await page.mouse.up();
  await costs(22);
  assert.match(await save(page), /#S~~A~~E#/);
  await press(page, 'Control+z');
  await costs(14);
});

test('the start moves, the keyboard paints, and -1 has its reason', async (context) => {
  const { page, costs, middle } = await edit(context, BACK_FOR_KEY);
  await page.getByRole('button', { name: 'start', exact: true }).click();
  await page.mouse.click(...middle(4, 2));
  await costs(12);
  await press(page, ']', ']', ']', 'ArrowRight', 'Space');
  await costs(-1);
  assert.match(await page.textContent('.answer'), /door A at 4,3/);
  await page.getByLabel('Rows', { exact: true }).first().fill('6');
  await press(page, 'Enter');
  assert.equal(await save(page), '6 9\n#########\n#...A..E#\n#.#######\n#SAa....#\n#.......#\n#########\n');
  await page.getByLabel('Columns', { exact: true }).first().fill('7');
  await press(page, 'Enter');
  assert.match(await page.textContent('.message'), /cut off an end/);
  assert.equal(await save(page), '6 7\n#######\n#...A.#\n#.#####\n#SAa..#\n#.....#\n#######\n');
});

test('a drag from a wall paints, and a click on it rubs out', async (context) => {
  const { page, costs, middle } = await edit(context, MUD);
  await page.mouse.move(...middle(3, 4));
  await page.mouse.down();
  await page.mouse.move(...middle(4, 4));
  await page.mouse.up();
  await costs(10);
  await page.mouse.click(...middle(3, 3));
  assert.equal(await save(page), MUD.replace('#.###.#\n#.....#', '#..##.#\n#..#..#'));
});

test('a phone shows the whole reason, and a refused Generate stays open', async (context) => {
  const { page, faults } = await edit(context, '3 9\n#########\n#SAbBa.E#\n#########\n');
  await page.setViewportSize({ width: 390, height: 800 });
  assert.ok(await page.locator('.answer').evaluate((answer) => answer.scrollHeight <= answer.clientHeight));
  await page.getByText('Generate…').click();
  await page.locator('#wishes [name=rows]').fill('3');
  await page.getByLabel('Keys', { exact: true }).first().fill('24');
  await press(page, 'Enter');
  await page.locator('#wishes .refusal', { hasText: /too small/ }).waitFor();
  await press(page);
  assert.ok(await page.isVisible('#wishes'));
  assert.match(faults.splice(0).join(), /^Failed to load resource/);
});

test('a change on disk survives a save, and leaving then asks first', async (context) => {
  const { page, faults, costs, middle } = await edit(context, MUD);
  await page.mouse.click(...middle(4, 4));
  await costs(10);
  writeFileSync(file, BACK_FOR_KEY);
  assert.equal(await save(page), BACK_FOR_KEY);
  assert.match(await page.textContent('.message'), /changed on disk/);
  assert.match(faults.splice(0).join(), /^Failed to load resource.*409 \(Conflict\)$/);
  const [question] = await Promise.all([page.waitForEvent('dialog'), page.evaluate(() => void setTimeout(() => location.reload()))]);
  assert.equal(question.type(), 'beforeunload');
  await question.dismiss();
  assert.ok(await page.isVisible('.unsaved'));
});

test('a generated maze is played and downloaded', async (context) => {
  const { page, costs } = await edit(context, MUD);
  await page.getByText('Generate…').click();
  await page.getByLabel('Seed').fill('5');
  await press(page, 'Enter');
  const maze = keymaze('generate --keys 2 --loops 0.1 --mud 0.15 --seed 5'.split(' '));
  const cost = keymaze(['solve'], maze).trim();
  await costs(cost);
  assert.equal(keymaze((await page.textContent('.message')).split('keymaze ')[1].split(' ')), maze);
  for (const [button, panels] of [['Play search', 1], ['Compare', 2]]) {
    await page.getByText(button, { exact: true }).click();
    await page.waitForSelector('#theatre[open] [data-tick]');
    await press(page, 'End');
    const shown = await page.locator('[data-count=cost]').allTextContents();
    assert.deepEqual([shown.length, shown.at(-1)], [panels, cost]);
    await press(page, 'Escape');
  }
  await page.getByText('Download…').click();
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('The maze, as text').click()]);
  assert.equal(readFileSync(await download.path(), 'utf8'), maze);
});
