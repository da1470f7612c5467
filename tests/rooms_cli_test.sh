#!/usr/bin/env bash
# The manual's rooms, through `check`, `run` and `view`.
# shellcheck source=support/test.sh
. "$(dirname "$0")/support/test.sh"

manual=$(cd "$(dirname "$0")/.." && pwd)/docs/rooms.md

# Each file is a block of JSON under a line that holds only its name.
make_game() {
    mkdir -p game/rooms
    echo '{"scene": "tower.scene.json", "screen": [64, 36]}' >game/game.json
    awk '/^`[a-z\/.]+json`$/ { gsub(/`/, ""); file = "game/" $0; next }
         /^```$/ { file = "" }
         file && !/^```/ { print >file }' "$manual"
}

test_the_manuals_example_is_sound() {
    make_game
    exits 0 windup check game
    exits 0 windup run game --headless --ticks 20 --paranoid --dump state.json
    holds state.json '"second/guard"'
}

test_rooms_and_plans_can_be_viewed() {
    make_game
    windup view game/tower.plan.json --screenshot plan.png
    windup view game/rooms/hall.room.json --screenshot lit.png
    sed -i 's/"torch"/"banner"/' game/rooms/hall.room.json
    windup view game/rooms/hall.room.json --screenshot dark.png
    exits 1 cmp lit.png dark.png
    echo '{}' >game/base.room.json
    exits 1 windup view game/base.room.json --screenshot no.png
    holds err 'has no "shape"'
}

test_materials_and_atmospheres_are_viewed_on_samples() {
    make_game
    local color
    for color in f00 00f; do
        echo "{\"color\": \"#$color\"}" >game/a.material.json
        echo "{\"sky\": \"#$color\"}" >game/a.atmosphere.json
        windup view game/a.material.json --screenshot "material-$color.png"
        windup view game/a.atmosphere.json --screenshot "air-$color.png"
    done
    exits 1 cmp material-f00.png material-00f.png
    exits 1 cmp air-f00.png air-00f.png
}

run_tests
