// The wheel, drags and pinches on a canvas.

/** @import { Camera } from './camera.js' */
/**
 * @typedef {object} Hands
 * @property {() => void} moved The camera has moved.
 * @property {(cell: number | null, event: PointerEvent) => void} hover
 * @property {(cell: number | null, event: PointerEvent) => void} [stroke] Takes a plain drag, instead of panning.
 * @property {(kept: boolean) => void} [strokeEnd] A stroke is not kept if it turns out to begin a pinch.
 */

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Camera} camera
 * @param {Hands} hands
 */
export function listenForGestures(canvas, camera, hands) {
  /** @type {Map<number, number[]>} */
  const fingers = new Map();
  let stroking = false;
  /** @param {MouseEvent} event */
  const pointOf = (event) => [event.offsetX * devicePixelRatio, event.offsetY * devicePixelRatio];
  const grip = () => {
    const [one, other = one] = fingers.values();
    const middle = one.map((at, axis) => (at + other[axis]) / 2);
    return { middle, spread: Math.hypot(one[0] - other[0], one[1] - other[1]) || 1 };
  };
  /** @param {boolean} kept */
  const endStroke = (kept) => {
    if (stroking) hands.strokeEnd?.(kept);
    stroking = false;
  };
  /** @param {PointerEvent} event */
  const point = (event) => {
    const cell = camera.cellAt(canvas, pointOf(event));
    if (stroking) hands.stroke?.(cell, event);
    hands.hover(cell, event);
  };
  /** @param {PointerEvent} event */
  const lift = (event) => {
    fingers.delete(event.pointerId);
    endStroke(true);
  };

  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, pointOf(event));
    endStroke(false);
    stroking = hands.stroke !== undefined && fingers.size === 1 && event.button === 0;
    point(event);
  });
  canvas.addEventListener('pointermove', (event) => {
    if (!fingers.has(event.pointerId)) return point(event);
    const before = grip();
    fingers.set(event.pointerId, pointOf(event));
    if (stroking) return point(event);
    const { middle, spread } = grip();
    camera.move(canvas, spread / before.spread, middle.map((at, axis) => at - before.middle[axis]), before.middle);
    hands.hover(null, event);
    hands.moved();
  });
  canvas.addEventListener('pointerup', lift);
  canvas.addEventListener('pointercancel', lift);
  // A finger leaves as it lifts, and what it tapped should stay.
  canvas.addEventListener('pointerleave', (event) => event.pointerType === 'touch' || hands.hover(null, event));
  canvas.addEventListener('contextmenu', (event) => hands.stroke && event.preventDefault());
  canvas.addEventListener('wheel', (event) => {
    event.preventDefault();
    camera.move(canvas, Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.002)), [0, 0], pointOf(event));
    hands.moved();
  }, { passive: false });
}
