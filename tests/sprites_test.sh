#!/usr/bin/env bash
# `windup do GAME sprites`: a character rendered into a sheet for a 2D game.
# shellcheck source=support/test.sh
source "$(dirname "$0")/support/test.sh"

make_game() {
    mkdir game
    echo '{"scene": "a.scene.json", "screen": [64, 64]}' >game/game.json
    echo '{}' >game/a.scene.json
    echo '{"components": {"character": {}}}' >game/knight.prefab.json
    echo "{\"prefab\": \"knight.prefab.json\", \"size\": [24, 32], \"fps\": 5, $1}" >game/knight.sprites.json
}

clip_after() {
    echo "$1" >run.replay
    windup run game --headless --replay run.replay --dump - | grep -o '"clip": "[a-z_]*"' | cut -d'"' -f4
}

test_an_animator_plays_the_sheet_as_it_is() {
    make_game '"directions": 4'
    exits 0 windup "do" game sprites
    holds err "8 clips"
    echo '{"entities": [{"name": "player", "at": [32, 48], "components":
        {"sprite": {"sheet": "knight.sheet.json"}, "top_down": {}, "animator": {}}}]}' >game/a.scene.json
    exits 0 windup check game
    holds out "0 errors, 0 warnings"
    same "$(clip_after "5 up")" run_up
    same "$(clip_after "5 right")" run
    same "$(clip_after $'5 down\n30')" idle_down
}

test_it_can_be_run_again_with_the_same_result() {
    make_game '"directions": 3, "motions": ["attack1"]'
    exits 0 windup "do" game sprites
    holds game/knight.sheet.json '"attack1_120": {"frames": [{"frame": 2, "event": "swing"}, 3], "fps": 5, "loop": false}'
    cp game/knight.png first.png
    exits 0 windup "do" game sprites --force
    cmp first.png game/knight.png
    exits 0 windup "do" game sprites
    holds out "0 done, 1 up to date"
    echo '{"components": {"character": {}}, "note": "changed"}' >game/knight.prefab.json
    exits 0 windup "do" game sprites --dry-run
    holds out "knight.prefab.json has changed"
}

test_other_art_is_not_written_over() {
    make_game '"directions": 1'
    echo precious >game/knight.png
    exits 1 windup "do" game sprites
    holds err "would be lost"
    holds game/knight.png precious
}

test_mistakes_are_named() {
    make_game '"motions": ["rnu"]'
    exits 1 windup "do" game sprites
    holds err 'did you mean "run"?'
    rm -r game
    make_game '"motions": ["land"], "directions": 1, "scale": 100'
    exits 0 windup "do" game sprites
    holds err "do not fit"
}

run_tests
