#!/usr/bin/env bash
# The commands, on a game whose second scene is only loaded when it is gone to.
# shellcheck source=support/test.sh
. "$(dirname "$0")/support/test.sh"

make_game() {
    mkdir -p game/tests
    echo '{"scene": "cellar.scene.json"}' >game/game.json
    echo '{"palette": {"x": "#f00"}, "frames": {"a": ["x"]}}' >game/cellar.pixels.json
    echo '{"entities": [{"components": {"sprite": {"sheet": "cellar.pixels.json"}}}],
           "rules": [{"when": {"is": "pressed", "action": "jump"},
                      "run": [{"do": "go_to_scene", "scene": "hall.scene.json"}]}]}' \
        >game/cellar.scene.json
    echo '{"entities": [{"components": {"health": 1}}]}' >game/hall.scene.json
}

test_the_example_of_the_manual_passes() {
    make_game
    sed -n '/^test("the cellar/,/^end)/p' "$SOURCE/docs/loading.md" >game/tests/art.lua
    exits 0 windup test game
}

test_check_and_test_find_an_error_in_a_scene_that_is_never_entered() {
    make_game
    sed -i s/health/helth/ game/hall.scene.json
    echo 'test("stays", function() expect(true) end)' >game/tests/stay.lua
    exits 0 windup run game --headless --ticks 5
    exits 1 windup check game
    cat out err >all
    holds all 'hall.scene.json:1:'
    exits 1 windup test game
    cat out err >all
    holds all 'hall.scene.json:1:'
}

test_a_window_that_loads_in_the_background_plays_the_same_replay() {
    make_game
    printf 'test("up", function() wait_ticks(3) press("jump") wait_ticks(5) expect(true) end)' \
        >game/tests/up.lua
    exits 0 windup test game --record up.replay
    SDL_VIDEODRIVER=offscreen SDL_AUDIODRIVER=dummy exits 0 windup run game --replay up.replay --dump window.json
    exits 0 windup run game --replay up.replay --headless --dump headless.json
    holds window.json hall.scene.json
    cmp window.json headless.json
}

# The save tells that the door is next, and sixty pieces take a while to compose.
test_a_window_that_is_closed_during_a_load_ends_in_order() {
    local sources="" number game
    for number in {1..60}; do
        echo "{\"seed\": $number, \"preset\": \"chip\"}" >"$number.music.json"
        sources+="{\"components\": {\"sound_source\": {\"sound\": \"$number.music.json\"}}},"
    done
    echo '{"scene": "a.scene.json"}' >game.json
    echo "{\"entities\": [${sources%,}]}" >b.scene.json
    echo '{"rules": [{"on": "scene_started", "run": [{"do": "save"}]},
        {"on": "saved", "run": [{"do": "go_to_scene", "scene": "b.scene.json"}]}]}' >a.scene.json
    SDL_VIDEODRIVER=offscreen "$WINDUP" run . --save-dir saves --record run.replay &
    game=$!
    for _ in {1..2000}; do [ -e saves/1.save.json ] || sleep 0.01; done
    sleep 0.1
    kill "$game"
    wait "$game" || fail "it ended with status $?"
    exits 0 windup run . --headless --replay run.replay
}

run_tests
