#!/usr/bin/env bash
# A game of games/ is clean and passes its own tests.
# usage: tests/game.sh WINDUP GAME [OPTION OF `windup test`...]
# shellcheck source=support/test.sh
source "$(dirname "$0")/support/test.sh"
original=$(realpath "$2")
options=("${@:3}")

test_it_is_clean_and_passes() {
    cp -r "$original" game
    exits 0 windup check game
    holds out "0 errors, 0 warnings"
    exits 0 windup test game "${options[@]}"
}

run_tests
