#!/bin/sh
# Makes every picture in this folder, or in the one that is named.
# Run it from the project's root, with keymaze on PATH.
set -eu
to=${1:-docs/images}
walls='#######
#S..#.#
#.#.#.#
#.#...E
#######'

keymaze watch docs/images/search.in --compare --cell 20 -o "$to/search.gif"

echo "$walls" | keymaze watch --search bfs --at 5 -o "$to/stage1.svg"
echo "$walls" | keymaze draw -o "$to/stage2.svg"
keymaze watch mazes/back-for-key.in --search bfs --at 9 -o "$to/stage3-search.svg"
keymaze draw mazes/back-for-key.in -o "$to/stage3-route.svg"
printf '######\n#S~~E#\n#....#\n######\n' | keymaze watch --compare -o "$to/stage4-smallest.svg"
keymaze watch mazes/mud.in --at 7 -o "$to/stage4-search.svg"
