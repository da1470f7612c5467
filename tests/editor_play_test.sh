#!/usr/bin/env bash
# Playing inside the editor: input, the timeline, tweaks, errors, and runs kept as tests.
# shellcheck source=support/editor.sh
. "$(dirname "$0")/support/editor.sh"

has_reached() { [ "$(fact tick)" -ge "$1" ]; }
is_right_of() { [ "$(fact player | cut -d' ' -f1)" -gt "$1" ]; }

make_game() {
    mkdir game
    echo '{"scene": "a.scene.json", "screen": [160, 90]}' >game/game.json
    echo '{"entities": [{"prefab": "hero.prefab.json", "at": [20, 50]}]}' >game/a.scene.json
    echo '{"name": "player", "components": {"body": {"size": [12, 12]}, "top_down": {}, "health": 3,
        "script": "hero.lua"}}' >game/hero.prefab.json
    echo "${1:-"return {}"}" >game/hero.lua
}

test_a_run_is_played_scrubbed_tweaked_and_kept() {
    make_game
    start_editor game
    press F5
    holding Right wait_for is_right_of 60
    press F5
    expect play paused
    local end place
    end=$(fact tick) place=$(fact player)
    drag ticks@300,8 ticks@2,8
    expect tick 0
    same "$(fact player)" "20 50 0"
    drag ticks@2,8 ticks+330,0
    expect tick "$end"
    same "$(fact player)" "$place"
    press F6 F6 F7
    expect tick $((end - 1))

    click living/player
    expect live player
    click fields/health
    fill max/value 7
    click "Keep in prefab"
    expect unsaved 1
    press F7 F9
    expect question "Keep as a test"
    press Return
    expect notice "Kept tests/moment-1.replay*"
    press shift+F5
    expect play stopped
    quit_editor
    holds game/hero.prefab.json '"health": 7'
    holds game/tests/moment-1.replay 'set "player" {"health": {"max": 7}}'
    exits 0 windup check game
    exits 0 windup test game
    holds out "1 passed"
}

test_an_endless_loop_pauses_the_run_until_it_is_mended_and_saves_stay_in_memory() {
    make_game $'local n = 0\nreturn {update = function()\n  n = n + 1\n  if n == 3 then print("hello") end\n  while n == 9 do end\nend}'
    start_editor game
    press F5
    expect halt "*hero.lua:5*"
    same "$(fact play)" paused
    locate error
    click tab/Log
    click hello
    expect tick 3
    echo 'local n = 0 return {update = function() n = n + 1
        if n == 5 then game:save({slot = "1"}) elseif n == 8 then print(game:has_save()) end end}' >game/hero.lua
    expect ticks 3
    press F5
    wait_for has_reached 12
    locate true
    quit_editor
    same "$(find . -name '*.save.json')" ""
}

run_tests
