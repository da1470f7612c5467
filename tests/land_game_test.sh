#!/usr/bin/env bash
# The sample game of land, played by a player's inputs.
# shellcheck source=support/test.sh
source "$(dirname "$0")/support/test.sh"

test_the_sample_is_clean() {
    exits 0 windup check "$SOURCE/tests/land"
    holds out "0 errors, 0 warnings"
}

test_digging_building_streaming_and_saving_repeat_exactly() {
    exits 0 windup test "$SOURCE/tests/land" --only tests/downs.lua --paranoid
    holds out "1 passed"
}

run_tests
