#!/usr/bin/env bash
# Each game in games/ is clean and passes its own tests.
# shellcheck source=support/test.sh
source "$(dirname "$0")/support/test.sh"

test_each_game_is_clean_and_passes() {
    local folder
    for folder in "$SOURCE"/games/*/; do
        rm -rf game
        cp -r "$folder" game
        exits 0 windup check game
        holds out "0 errors, 0 warnings"
        [ ! -d game/tests ] || exits 0 windup test game
    done
}

run_tests
