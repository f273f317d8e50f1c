// Reads the scene that web/wire.rs writes. render/scene says what each field means.

/** @typedef {{ shape: 'ring' | 'disc' | 'block', hue: number, letter: string }} Token */
/** @typedef {{ name: string, cost: number | null, roughness: number | null, texture: string, token: Token | null, rare: boolean }} Kind */
/** @typedef {{ name: string, letters: string, hue: number, tints: number[] }} Layer */
/** @typedef {{ tick: number, cell: number, token: Token, text: string, pinned: boolean }} Mark */
/** @typedef {{ from: number, hue: number, keys: string, lane: number }} Leg */
/** @typedef {{ byState: boolean, walkStart: number, end: number, trail: number, searchSeconds: number, walkSeconds: number }} Clock */
/** @typedef {{ rows: number, cols: number, kinds: Kind[], cells: Uint16Array }} Board */
/** @typedef {{ cells: Uint32Array, parents: Uint32Array, costs: Uint32Array, layers: Uint16Array }} Events */
/** @typedef {{ cells: Uint32Array, costs: Float64Array, legs: Leg[], width: number }} Walk */
/** @typedef {{ title: string, label: 'cost' | 'steps' | 'product', products: string[], marks: Mark[] }} PanelWords */
/** @typedef {PanelWords & { events: Events, ranks: Uint32Array, ends: Uint32Array, walk: Walk | null }} Panel */
/** @typedef {{ board: Board, layers: Layer[], panels: Panel[], clock: Clock, verdict: string, blamed: number[], setting: 'maze' | 'warehouse' }} Scene */

/** @typedef {{ start: number, stepCount: number, steps: string, legs: Leg[], width: number }} WireWalk */
/** @typedef {PanelWords & { eventCount: number, events: string, waveCount: number, waves: string, walk: WireWalk | null }} WirePanel */
/** @typedef {Omit<Board, 'cells'> & Omit<Scene, 'board' | 'panels'> & { cells: string, panels: WirePanel[] }} WireScene */

/**
 * @param {WireScene} wire
 * @returns {Promise<Scene>}
 */
export async function readScene({ rows, cols, kinds, cells, panels, ...rest }) {
  const board = { rows, cols, kinds, cells: new Uint16Array(rows * cols).map(await unpack(cells)) };
  return { ...rest, board, panels: await Promise.all(panels.map((panel) => readPanel(panel, board))) };
}

/**
 * @param {WirePanel} wire
 * @param {Board} board
 * @returns {Promise<Panel>}
 */
async function readPanel(wire, board) {
  const next = await unpack(wire.waves);
  const [ranks, ends] = [new Uint32Array(wire.waveCount), new Uint32Array(wire.waveCount)];
  for (let wave = 0, rank = 0, end = 0; wave < wire.waveCount; wave++) {
    ranks[wave] = rank += next();
    ends[wave] = end += next();
  }
  const events = readEvents(await unpack(wire.events), wire.eventCount, board);
  return { ...wire, events, ranks, ends, walk: wire.walk && await readWalk(wire.walk, board) };
}

/**
 * @param {() => number} next
 * @param {number} count
 * @param {Board} board
 * @returns {Events}
 */
function readEvents(next, count, board) {
  const [cells, parents, costs] = [0, 1, 2].map(() => new Uint32Array(count));
  const layers = new Uint16Array(count);
  const [moves, tolls] = [moveOffsets(board), board.kinds.map((kind) => kind.cost ?? 0)];
  for (let event = 0, parent = 0; event < count; event++) {
    const code = next() - 1;
    if (code < 0) {
      parent = next();
      cells[event] = next();
      costs[event] = next();
      layers[event] = next();
    } else {
      parent += (code >>> 3) ^ -((code >>> 2) & 1);
      cells[event] = cells[parent] + moves[code & 3];
      costs[event] = costs[parent] + tolls[board.cells[cells[event]]];
      layers[event] = layers[parent];
    }
    parents[event] = parent;
  }
  return { cells, parents, costs, layers };
}

/**
 * @param {WireWalk} wire
 * @param {Board} board
 * @returns {Promise<Walk>}
 */
async function readWalk({ start, stepCount, steps, legs, width }, board) {
  const [next, moves] = [await unpack(steps), moveOffsets(board)];
  const [cells, costs] = [new Uint32Array(stepCount + 1), new Float64Array(stepCount + 1)];
  cells[0] = start;
  for (let stop = 1; stop <= stepCount; stop++) {
    const code = next();
    cells[stop] = cells[stop - 1] + moves[code & 3];
    costs[stop] = costs[stop - 1] + (code >>> 2);
  }
  return { cells, costs, legs, width };
}

/**
 * Down, right, up and left.
 * @param {Board} board
 */
function moveOffsets({ cols }) {
  return [cols, 1, -cols, -1];
}

/**
 * A function that gives a packed list's numbers in turn.
 * @param {string} packed
 */
async function unpack(packed) {
  const text = atob(packed);
  const deflated = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) deflated[at] = text.charCodeAt(at);
  const stream = new Response(deflated).body?.pipeThrough(new DecompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let place = 0;
  return () => {
    let number = 0;
    for (let weight = 1; ; weight *= 128) {
      const byte = bytes[place++];
      number += (byte & 127) * weight;
      if (!(byte & 128)) return number;
    }
  };
}
