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

walkthrough() { grep '^[0-9]' game/tests/walkthrough.replay; }

# Plays the inputs on standard input, and leaves the last state, without spaces, in `state`.
play() {
    cat >inputs.replay
    exits 0 windup run game --headless --replay inputs.replay --dump -
    tr -d ' \n' <out >state
}

# From an ending, through the credits and the title, where "Continue" comes first, to a new game.
again() { printf '%s\n5\n' '1 confirm' '1 cancel' '1 down' '1 confirm'; }

test_each_new_game_has_saves_of_its_own() {
    local folder long=a-name-that-is-too-long-for-an-id
    mkdir here
    (cd here && windup new . --template topdown >/dev/null)
    [[ $(jq -r .saves.id here/game.json) = here-* ]] || fail "the id does not name the folder"
    exits 0 windup new there/here
    [ "$(jq .saves.id here/game.json)" != "$(jq .saves.id there/here/game.json)" ] || fail "one id"
    for folder in pond/ "My Pond" "my pond" пруд сад "$long-1" "$long-2"; do
        exits 0 windup new "$folder"
        exits 0 windup run "$folder" --headless --ticks 1
    done
    same "$(jq -r .saves.id ./*/game.json | sort -u | wc -l)" 8
}

test_platformer_is_clean_and_passes() {
    make_game platformer
    is_clean_and_passes 8
}

test_platformer_ends_with_every_gear_that_its_ending_counts() {
    make_game platformer
    walkthrough | play
    holds state '"scene":"scenes/ending.scene.json"'
    holds state '"gears":30'
    holds game/texts/en.texts.json 'gears of 30'
}

test_platformer_starts_again_with_no_gears() {
    make_game platformer
    { walkthrough && again; } | play
    holds state '"scene":"scenes/meadow.scene.json"'
    if grep -q '"gears":[1-9]' state; then fail "the gears were kept"; fi
}

test_platformer_gives_tiled_the_same_tiles_as_its_text() {
    make_game platformer
    exits 0 windup view game/art/tower.pixels.json --screenshot text.png
    exits 0 windup view game/art/tower.png --screenshot exported.png
    cmp text.png exported.png
}

test_topdown_is_clean_and_passes() {
    make_game topdown
    is_clean_and_passes 11
}

test_topdown_ends_with_every_berry_that_its_ending_counts() {
    make_game topdown
    walkthrough | play
    holds state '"scene":"scenes/picnic.scene.json"'
    holds state '"picked":10'
    holds game/texts/en.texts.json 'berries of 10'
}

test_topdown_keeps_its_gate_shut_without_the_key_even_in_a_second_game() {
    make_game topdown
    { walkthrough && again && printf '6 up\n3\n86 right\n3\n90 up\n1 confirm\n120 up\n'; } | play
    holds state '"scene":"scenes/garden.scene.json"'
    holds state '"clip":"gate"'
    holds state gate.locked
    grep -qE '"name":"player","box":\[[0-9.]+,128,' state || fail "the hero is not at the gate"
}

test_3d_is_clean_and_passes() {
    make_game 3d
    is_clean_and_passes 5
}

test_iso_is_clean_and_passes() {
    make_game iso
    is_clean_and_passes 4
}

run_tests
