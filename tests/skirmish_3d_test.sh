#!/usr/bin/env bash
# shellcheck source=support/test.sh
source "$(dirname "$0")/support/test.sh"

test_the_parts_of_an_action_adventure_are_sound_data() {
    exits 0 windup check "$SOURCE/tests/skirmish"
    same "$(cat err)" ""
}

test_they_play_as_meant() {
    cp -r "$SOURCE/tests/skirmish" game
    exits 0 windup test game --paranoid
    holds out "18 passed, 0 failed"
}

run_tests
