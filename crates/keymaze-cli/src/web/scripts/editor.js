// The page that `keymaze edit` serves, in markup/editor.html.

import { ask, send } from './api.js';
import { Brushes } from './brushes.js';
import { embedded, find, grouped, make, onButtons, setText } from './dom.js';
import { Draft, readSheet } from './draft.js';
import { Easel } from './easel.js';
import { Player } from './player.js';
import { resized } from './resize.js';
import { readScene } from './scene.js';
import { flipTheme } from './theme.js';

/** @import { WireSheet } from './draft.js' */
/** @import { Kind } from './scene.js' */
/** @typedef {{ draft: WireSheet, version: string | null, kinds: Kind[], common: number, layouts: string[] }} Opened */

const editorRoot = find(document, '.editor', HTMLElement);
/** @param {string} selector */
const part = (selector) => find(editorRoot, selector, HTMLElement);
/** @param {string} action */
const buttonFor = (action) => find(editorRoot, `[data-do="${action}"]`, HTMLButtonElement);

/**
 * @param {string} text
 * @param {boolean} failed
 */
function announce(text, failed = false, line = part('.message')) {
  setText(line, text.replace(/^[a-z](?=[a-z]* )/, (first) => failed ? first.toUpperCase() : first));
  line.classList.toggle('failed', failed);
}

/** @param {unknown} error */
function announceFailure(error, line = part('.message')) {
  announce(error instanceof Error ? error.message : String(error), true, line);
}

class Editor {
  #solving = false;

  /**
   * @param {Opened} opened
   * @param {import('./scene.js').Scene} answer
   */
  constructor({ draft, version, kinds, common, layouts }, answer) {
    /** What the file held when it was last read or written. Null if there is no file to save to. */
    this.version = version;
    this.draft = new Draft(readSheet(draft), () => this.#changed());
    this.brushes = new Brushes(part('.brushes'), kinds, common);
    this.easel = new Easel(find(editorRoot, 'canvas', HTMLCanvasElement), part('.place'), this.draft, this.brushes, answer);
    this.size = ['rows', 'cols'].map((name) => find(editorRoot, `.size [name=${name}]`, HTMLInputElement));
    setText(part('h1'), embedded.name);
    part('[name=layout]').append(...layouts.map((layout) => new Option(layout)));
    buttonFor('save').hidden = version === null;
    this.#listen();
    this.#changed();
  }

  #listen() {
    const { draft, brushes } = this;
    /** @type {Record<string, (shift?: boolean) => unknown>} */
    const actions = {
      ...this.easel.keys(),
      ']': () => brushes.choose(brushes.chosen + 1),
      '[': () => brushes.choose(brushes.chosen - 1),
      t: flipTheme,
      undo: () => draft.undo(),
      redo: () => draft.redo(),
      save: () => this.#save().catch(announceFailure),
      search: () => this.#play(false).catch(announceFailure),
      compare: () => this.#play(true).catch(announceFailure),
    };
    for (const form of ['in', 'png', 'svg', 'gif', 'html']) actions[`.${form}`] = () => this.#download(form).catch(announceFailure);
    onButtons(editorRoot, actions);
    editorRoot.addEventListener('click', () => this.easel.redraw());
    addEventListener('keydown', (event) => {
      const { target, shiftKey } = event;
      const command = event.ctrlKey || event.metaKey;
      const name = command ? { s: 'save', y: 'redo', z: shiftKey ? 'redo' : 'undo' }[event.key.toLowerCase()] ?? '' : event.key;
      const typing = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
      const taken = (typing && name !== 'save') || (name === ' ' && target instanceof HTMLButtonElement);
      if (!Object.hasOwn(actions, name) || taken || document.querySelector('dialog[open]')) return;
      event.preventDefault();
      actions[name](shiftKey);
      this.easel.redraw();
    });
    addEventListener('beforeunload', (event) => draft.isUnsaved && event.preventDefault());
    part('.size').onchange = () => {
      const [rows, cols] = this.size.map((input) => input.reportValidity() ? input.valueAsNumber : 0);
      if (rows && cols) this.#resize(rows, cols);
    };
    const wishes = find(editorRoot, '#wishes', HTMLFormElement);
    wishes.onsubmit = (event) => {
      event.preventDefault();
      announce('', false, part('.refusal'));
      this.#generate(new FormData(wishes)).then(() => wishes.hidePopover(), (error) => announceFailure(error, part('.refusal')));
    };
  }

  /**
   * @param {number} rows
   * @param {number} cols
   */
  #resize(rows, cols) {
    const { draft, brushes: { kinds } } = this;
    const countTokens = () => draft.sheet.cells.filter((kind) => kinds[kind].token).length;
    const before = countTokens();
    draft.commit(resized(draft.sheet, rows, cols, kinds));
    if (countTokens() < before) announce('The new size cut off an end, a key or a door. Undo brings it back.', true);
  }

  #changed() {
    const { draft } = this;
    [this.size[0].valueAsNumber, this.size[1].valueAsNumber] = [draft.sheet.rows, draft.sheet.cols];
    buttonFor('undo').disabled = draft.past.length === 0;
    buttonFor('redo').disabled = draft.future.length === 0;
    part('.unsaved').hidden = !draft.isUnsaved;
    announce('');
    this.easel.redraw();
    this.#solve().catch(announceFailure);
  }

  /** One question is out at a time, and it is asked again until the answer is of the sheet that is showing. */
  async #solve() {
    if (this.#solving) return;
    this.#solving = true;
    try {
      for (let sheet; sheet !== this.draft.sheet;) {
        sheet = this.draft.sheet;
        const { cost, scene } = await ask({ solve: this.draft });
        this.easel.answer = await readScene(scene);
        this.easel.redraw();
        setText(part('.cost'), cost === null ? '–' : grouped(cost));
        setText(part('.answer'), scene.verdict);
        part('.cost').classList.toggle('failed', cost === -1);
      }
    } finally {
      this.#solving = false;
    }
  }

  async #save() {
    const { draft, draft: { sheet } } = this;
    if (this.version === null) return this.#download('in');
    const { version, warning } = await ask({ save: { draft, version: this.version } });
    [this.version, draft.saved] = [version, sheet];
    part('.unsaved').hidden = !draft.isUnsaved;
    announce(warning ?? `Saved ${embedded.name}.`, warning !== null);
  }

  /** @param {string} form */
  async #download(form) {
    const { draft, draft: { sheet } } = this;
    part('#downloads').hidePopover();
    const href = URL.createObjectURL(await (await send({ export: { draft, form } })).blob());
    Object.assign(make('a', ''), { href, download: `${embedded.name.replace(/\.[^.]*$/, '')}.${form}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    // With no file to save to, the download is the saved copy.
    if (form === 'in' && this.version === null) draft.saved = sheet;
    part('.unsaved').hidden = !draft.isUnsaved;
  }

  /** @param {FormData} form */
  async #generate(form) {
    const [rows, cols, keys, loops, mud] = ['rows', 'cols', 'keys', 'loops', 'mud'].map((name) => Number(form.get(name)));
    const seed = form.get('seed') ? Number(form.get('seed')) : crypto.getRandomValues(new Uint32Array(1))[0];
    const wish = { rows, cols, keys, loops, mud, seed, layout: form.get('layout') };
    this.draft.commit(readSheet(await ask({ generate: wish })));
    this.easel.camera.fit();
    announce(`Made as by: keymaze generate --size ${rows}x${cols} --layout ${wish.layout} --keys ${keys} --loops ${loops} --mud ${mud} --seed ${seed}`);
  }

  /** @param {boolean} compare */
  async #play(compare) {
    const scene = await readScene(await ask({ search: { draft: this.draft, compare } }));
    const theatre = find(document, '#theatre', HTMLDialogElement);
    if (theatre.open) return;
    theatre.showModal();
    const root = find(theatre, '.player', HTMLElement);
    const player = new Player(root, scene, embedded.name);
    root.focus();
    find(theatre, '.close', HTMLElement).onclick = () => theatre.close();
    theatre.onclose = () => player.close();
  }
}

try {
  /** @type {Opened} */
  const opened = await ask('open');
  new Editor(opened, await readScene((await ask({ solve: opened.draft })).scene));
} catch (error) {
  announceFailure(error);
}
