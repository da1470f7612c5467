#!/usr/bin/env bash
# The games that `windup new` gives are clean, and their walkthroughs reach their endings.
# shellcheck source=support/test.sh
source "$(dirname "$0")/support/test.sh"

# make_game TEMPLATE: leaves it in the folder `game`.
make_game() { exits 0 windup new game --template "$1"; }

# is_clean_and_passes TESTS
is_clean_and_passes() {
    exits 0 windup check game
    holds out "0 errors, 0 warnings"
    exits 0 windup test game --paranoid
    holds out "$1 passed, 0 failed"
}

# The walkthrough's inputs, up to the comment that holds this text if one is given.
walkthrough() { sed "/^#.*${1:-NOWHERE}/,\$d" game/tests/walkthrough.replay | grep '^[0-9]'; }

# Plays the inputs on standard input, and leaves the last state, without spaces, in `state`.
play() {
    cat >inputs.replay
    exits 0 windup run game --headless --replay inputs.replay --dump -
    tr -d ' \n' <out >state
}

test_platformer_is_clean_and_passes() {
    make_game platformer
    is_clean_and_passes 7
}

test_platformer_ends_with_every_gear_that_its_ending_counts() {
    make_game platformer
    walkthrough | play
    holds state '"scene":"scenes/ending.scene.json"'
    holds state '"gears":30'
    holds state 'of30gears'
}

test_platformer_starts_again_with_no_gears() {
    make_game platformer
    { walkthrough && echo "1 jump"; } | play
    holds state '"scene":"scenes/meadow.scene.json"'
    if grep -q '"gears":[1-9]' state; then fail "the gears were kept"; fi
}

test_platformer_returns_a_drowned_hero_to_the_last_flag() {
    make_game platformer
    { walkthrough "Past the flag" && printf '10 right\n35 left\n90\n'; } | play
    holds state '"name":"player","box":[515,162,'
}

test_platformer_gives_tiled_the_same_tiles_as_its_text() {
    make_game platformer
    exits 0 windup view game/art/tower.pixels.json --screenshot text.png
    exits 0 windup view game/art/tower.png --screenshot exported.png
    cmp text.png exported.png
}

test_topdown_is_clean_and_passes() {
    make_game topdown
    is_clean_and_passes 8
}

test_topdown_ends_with_every_berry_that_its_ending_counts() {
    make_game topdown
    walkthrough | play
    holds state '"scene":"scenes/picnic.scene.json"'
    holds state '"berries":10'
    holds state 'of10berries'
}

test_topdown_keeps_its_gate_shut_without_the_key_even_in_a_second_game() {
    make_game topdown
    { walkthrough && printf '1 jump\n6 up\n3\n86 right\n3\n400 up\n'; } | play
    holds state '"scene":"scenes/garden.scene.json"'
    holds state '"clip":"gate"'
    grep -qE '"name":"player","box":\[[0-9.]+,128,' state || fail "the hero is not at the gate"
}

run_tests
