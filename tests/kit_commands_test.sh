#!/usr/bin/env bash
# `info` and `view` on kits and 3D scenes, and the examples in docs/kits.md.
# shellcheck source=support/test.sh
source "$(dirname "$0")/support/test.sh"

# example N: the Nth block of JSON in the page.
example() { awk -v n="$1" '/^```/ {on = $0 == "```json" && ++seen == n; next} on' "$SOURCE/docs/kits.md"; }

put_game() {
    echo '{"scene": "a.scene.json"}' >game.json
    example 1 >a.scene.json
    example 3 >a.kit.json
}

test_the_examples_are_clean() {
    put_game
    echo '{"extends": "stock/3d/scene.prefab.json", "kit": "a.kit.json",
           "pieces": [{"piece": "nook", "id": "east", "at": [1, 0, 1]}]}' >b.scene.json
    exits 0 windup check .
    holds out "0 errors, 0 warnings"
    exits 0 windup run . --scene b.scene.json --headless --ticks 5 --paranoid --dump state.json
    holds state.json east_spot
}

test_info_gives_boxes_as_a_file_would() {
    put_game
    exits 0 windup info a.kit.json
    same "$(python3 -c 'import json; p = json.load(open("out"))["pieces"]
print(p["nook"]["pieces"], p["ramp"]["boxes"][0]["ramp"], p["floor"]["boxes"])')" \
        "5 rises_back [{'from': [-1, -0.25, -1], 'to': [1, 0, 1]}]"
}

test_view_shows_a_piece_and_a_scene() {
    put_game
    exits 0 windup view a.kit.json --piece nook --screenshot nook.png
    exits 0 windup view a.kit.json --piece wall --screenshot wall.png
    cmp -s nook.png wall.png && fail "two pieces look the same"
    exits 0 windup view a.scene.json --screenshot front.png
    exits 0 windup view a.scene.json --turn 200 --screenshot back.png
    cmp -s front.png back.png && fail "the eye does not go round"
    exits 1 windup view a.kit.json --piece nok --screenshot none.png
    holds err 'did you mean "nook"'
}

run_tests
