#!/usr/bin/env bash
# Playing a 3D room from the cursor.
# shellcheck source=support/editor.sh
. "$(dirname "$0")/support/editor.sh"

test_a_run_from_the_cursor_is_kept_as_a_test() {
    windup new game --template 3d >/dev/null
    rm -r game/tests
    start_editor game rooms/hall.room.json
    hover view+0,60
    press F3
    expect hint "Esc*frees the mouse."
    press F5
    local x z
    read -r x _ z < <(fact player)
    ((x > 2 && x < 16 && z > -16 && z < 0)) || fail "$x, $z is not in the hall"
    press F9
    expect notice "Kept tests/moment-1.replay."
    press shift+F5
    expect tab rooms/hall.room.json
    quit_editor
    exits 0 windup test game
    holds out "1 passed"
}

run_tests
