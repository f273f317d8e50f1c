// The page that `keymaze watch -o` writes.

import { embedded, find } from './dom.js';
import { Player } from './player.js';
import { readScene } from './scene.js';

new Player(find(document, '.player', HTMLElement), await readScene(embedded.scene), embedded.name);
