#!/usr/bin/env bash
# An inherited transition is overridden in place, and lights up when the game takes it.
# shellcheck source=support/editor.sh
. "$(dirname "$0")/support/editor.sh"

test_the_transition_that_was_taken_lights_up() {
    mkdir game
    echo '{"scene": "a.scene.json", "screen": [160, 90]}' >game/game.json
    echo '{"entities": [
        {"name": "old", "components": {"machines": {"m": {"machine": "lamp.machine.json", "state": "out"}}}},
        {"name": "lamp", "components": {"machines": {"m": "lamp.machine.json"}}}]}' \
        >game/a.scene.json
    echo '{"states": {"off": {"transitions": [{"after": 900, "to": "lit"}, {"after": 800, "to": "lit"}]},
        "lit": {}, "out": {}}, "from_any": [{"after": 700, "to": "lit"}]}' >game/base.machine.json
    echo '{"extends": "base.machine.json"}' >game/lamp.machine.json
    cp game/base.machine.json before.json
    start_editor game lamp.machine.json
    double_click "transition off 2"
    fill Fields/after/value 0.1
    press Escape
    save_all
    cmp before.json game/base.machine.json
    holds game/lamp.machine.json '{"after": 0.1, "to": "lit"}'
    press F5
    open_file lamp.machine.json
    expect "live state" out
    click entities/lamp
    expect "live state" lit
    same "$(fact "live transition")" /states/off/transitions/1
    quit_editor
    windup check game
}

run_tests
