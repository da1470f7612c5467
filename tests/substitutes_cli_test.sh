#!/usr/bin/env bash
# Which commands go on with broken data, and which refuse it.
# shellcheck source=support/test.sh
. "$(dirname "$0")/support/test.sh"

test_only_run_goes_on_and_not_without_its_first_scene() {
    mkdir -p game/tests
    echo 2 >game/tests/a.replay
    echo '{"scene": "a.scene.json"}' >game/game.json
    echo '{"entities": ["gone.prefab.json"]}' >game/a.scene.json
    exits 0 windup run game --headless --ticks 2 --dump -
    holds err 'a.scene.json:1:15: warning: there is no file "gone.prefab.json"'
    holds err "runs with stand-ins"
    holds out '"gone"'
    local words
    for words in "run game --headless --ticks 2 --strict" "check game" "test game" "cook game -o g.windup"; do
        # shellcheck disable=SC2086
        exits 1 windup $words
        holds err 'a.scene.json:1:15: there is no file "gone.prefab.json"'
    done
    echo '{"entities": [' >game/a.scene.json
    exits 1 windup run game --headless --ticks 2
    holds err "cannot start without its first scene, a.scene.json"
    holds err "this is not JSON"
}

run_tests
