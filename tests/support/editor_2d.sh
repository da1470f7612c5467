# shellcheck shell=bash
# For tests of the editor's 2D view. Source it in place of editor.sh.
# shellcheck source=editor.sh
. "$(dirname "${BASH_SOURCE[0]}")/editor.sh"

# at X Y: the PLACE of a point in the world.
at() {
    locate World
    fact "flat origin" | awk -v x="$1" -v y="$2" -v left="${box[0]}" -v top="${box[1]}" \
        '{ printf "World@%d,%d", $1 + x * $3 - left, $2 + y * $3 - top }'
}

# cell COLUMN ROW: the same for the middle of a cell of 16 pixels.
cell() { at $(($1 * 16 + 8)) $(($2 * 16 + 8)); }

# A game with the platformer's art, whose level.scene.json is read from the standard input.
small_game() {
    "$WINDUP" new game >/dev/null
    cat >game/level.scene.json
    start_editor game level.scene.json
    expect view "2D scene"
}

# saved_has TEXT: level.scene.json has this, whatever its spaces and line ends.
saved_has() {
    tr -d ' \n' <game/level.scene.json | grep -qF -- "$1" ||
        fail "$1 is not in $(cat game/level.scene.json)"
}
