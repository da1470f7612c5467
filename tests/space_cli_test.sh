#!/usr/bin/env bash
# `windup do` and its cubemaps, and the quality of 3D on the command line and among the options.
# shellcheck source=support/test.sh
source "$(dirname "$0")/support/test.sh"

make_game() {
    mkdir -p game/tests
    echo '{"scene": "main.scene.json", "screen": [160, 144], "extends": "stock/screens.prefab.json"}' >game/game.json
    echo '{"extends": "stock/3d/scene.prefab.json", "entities": [{"components": {"model": "stock/3d/cube.model.json"}}]}' >game/main.scene.json
}

put_room() {
    echo "{\"size\": 8, \"room\": {\"size\": [8, 4, 8], \"walls\": \"$1\"}, \"lights\": [{\"at\": [2, 2, 0]}]}" >game/hall.cubemap.json
}

test_do_lists_its_commands_and_suggests_one() {
    make_game
    exits 0 windup "do" game
    holds out "cubemaps"
    exits 2 windup "do" game cubemap
    holds err 'did you mean "cubemaps"'
}

test_check_tells_of_a_cubemap_that_is_missing_stale_or_damaged() {
    make_game
    put_room "#a98"
    exits 0 windup check game
    holds err "hall.cubemap.png is missing"
    exits 0 windup "do" game cubemaps
    holds out "1 done, 0 up to date"
    exits 0 windup check game
    same "$(cat err)" ""
    exits 0 windup "do" game cubemaps
    holds out "0 done, 1 up to date"
    cp game/hall.cubemap.png first.png
    put_room "#89a"
    exits 0 windup check game
    holds err "has changed since hall.cubemap.png was traced"
    put_room "#a98"
    echo broken >game/hall.cubemap.png
    exits 0 windup "do" game cubemaps --force
    cmp first.png game/hall.cubemap.png
    exits 0 windup view game/hall.cubemap.json --screenshot seen.png
}

test_a_cubemap_whose_eye_is_outside_its_room_is_refused() {
    make_game
    echo '{"room": [8, 1, 8]}' >game/hall.cubemap.json
    exits 1 windup "do" game cubemaps
    holds err 'hall.cubemap.json:1:10: the "eye" is not inside'
}

test_the_quality_flag_changes_the_picture_and_not_the_state() {
    make_game
    for preset in low high; do
        exits 0 windup run game --headless --ticks 2 --quality $preset --screenshot $preset.png --dump $preset.json
    done
    cmp low.json high.json
    exits 1 cmp low.png high.png
    exits 2 windup run game --headless --ticks 2 --quality best
    holds err "low, medium or high"
}

test_only_a_3d_game_has_graphics_among_its_options() {
    make_game
    cat >game/tests/options.lua <<'LUA'
test("graphics", function()
  press("menu")
  choose("Options")
  choose("Graphics")
  press("right")
  wait(2)
  expect(game.quality.preset == "low")
  expect_text("Low")
end)
LUA
    exits 0 windup test game --paranoid
    echo '{}' >game/main.scene.json
    exits 1 windup test game
    holds err "Graphics"
}

run_tests
