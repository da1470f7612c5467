#!/usr/bin/env bash
# `windup view` of a model.
# shellcheck source=support/test.sh
source "$(dirname "$0")/support/test.sh"

# A red box at the left that rises, and a blue one at the right.
model() {
    echo '{"nodes": {"red": {"shapes": [{"box": [1, 1, 1], "at": [-1, 0, 0], "color": "#f00"}]},
        "blue": {"shapes": [{"box": [1, 1, 1], "at": [1, 0, 0], "color": "#00f"}]}},
        "animations": {"rise": {"nodes": {"red": {"move": [[0, 0, 0, 0], [1, 0, 3, 0]]}}}}}' >a.model.json
}

# colour_at X Y OPTION...: red, blue or none, at so many hundredths of the picture.
colour_at() {
    exits 0 windup view a.model.json --screenshot a.png --tilt 0 "${@:3}"
    local pixel="p{w * $1 / 100, h * $2 / 100}"
    case $(convert a.png -format "%[fx:$pixel.r > 3 * $pixel.g]%[fx:$pixel.b > 3 * $pixel.g]" info:) in
    10) echo red ;;
    01) echo blue ;;
    *) echo none ;;
    esac
}

test_it_is_seen_from_the_side_asked_for() {
    model
    same "$(colour_at 25 50 --turn 0)" red
    same "$(colour_at 25 50 --turn 180)" blue
}

test_an_animation_is_shown_at_a_tick() {
    model
    same "$(colour_at 39 18 --turn 0 --animation rise --frame 60)" red
    same "$(colour_at 39 82 --turn 0 --animation rise --frame 60)" none
}

test_a_wrong_animation_gets_a_guess() {
    model
    exits 1 windup view a.model.json --animation rice --screenshot a.png
    holds err 'has no animation "rice"; did you mean "rise"?'
}

run_tests
