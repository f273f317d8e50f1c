// Finding and making elements. Text always goes in as text, never as markup.

/**
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(root, selector, type) {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * Leaves an element alone if it has the text already, which spares a layout.
 * @param {Element} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Runs `actions[name]` for a click on a button with `data-do="name"`.
 * @param {HTMLElement} root
 * @param {Record<string, () => unknown>} actions
 * @param {AbortSignal} [signal]
 */
export function onButtons(root, actions, signal) {
  root.addEventListener('click', (event) => {
    const button = event.target instanceof Element ? event.target.closest('button') : null;
    // After a click with the mouse, the space bar belongs to the page again.
    if (event.detail > 0) button?.blur();
    actions[button?.dataset.do ?? '']?.();
  }, { signal });
}

/** @param {number} value */
export function grouped(value) {
  return value.toLocaleString('en-US');
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

/** What the binary wrote into the page. */
export const embedded = JSON.parse(find(document, '#data', HTMLScriptElement).text);
