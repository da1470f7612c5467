#!/usr/bin/env bash
# What `check` says of rooms that do not fit, and the map of those that do.
# shellcheck source=support/test.sh
source "$(dirname "$0")/support/test.sh"

# room NAME MORE: a concave, stepped room with a door to the west and one to the east.
room() {
    cat >"$1.room.json" <<END
{"title": "$1", "kit": "stock/3d/starter.kit.json",
 "shape": [{"from": [0, 0, 0], "to": [12, 6, 6]}, {"from": [0, 0, 4], "to": [6, 3, 12]}],
 "lining": {"floor": "floor", "wall": "wall", "ceiling": "ceiling", "doorway": "doorway"},
 ${2:-}}
END
}

# plan PLACE: of the second room.
plan() {
    echo '{"scene": "main.scene.json", "screen": [320, 180], "rules": [{"when": {"is": "pressed", "action": "jump"},
        "run": [{"do": "open_screen", "screen": "stock/3d/map.prefab.json"}]}]}' >game.json
    echo '{"extends": "stock/3d/scene.prefab.json", "components": {"rooms": {"plan": "a.plan.json"}},
        "entities": [{"prefab": "stock/3d/hero.prefab.json", "at": [9, 0, 3]}]}' >main.scene.json
    echo "{\"grid\": [6, 3, 6], \"rooms\": [{\"id\": \"hall\", \"file\": \"hall.room.json\"},
        {\"id\": \"den\", \"file\": \"den.room.json\", \"at\": $1}]}" >a.plan.json
    room hall '"color": "#f00", "accesses": [{"at": [11, 0, 3], "side": "east"}]'
    room den '"color": "#00f", "accesses": [{"at": [1, 0, 3], "side": "west"}]'
}

test_rooms_that_fit_are_clean() {
    plan "[12, 0, 0]"
    exits 0 windup check .
    holds out "0 errors, 0 warnings"
}

test_what_is_placed_outside_the_rooms_is_warned_of() {
    plan "[12, 0, 0]"
    sed -i 's/"color"/"entities": [{"id": "far", "at": [20, 0, 3], "components": {"body": {}}}, {"at": [-0.5, 0, 3], "components": {"body": {}}}, {"at": [6, -9, 3]}], &/' den.room.json
    sed -i 's/\[9, 0, 3\]/[9, 0, 30]/' main.scene.json
    exits 0 windup check .
    holds err '"far" is at [20, 0, 3], outside this shape from [0, 0, 0] to [12, 6, 12]'
    holds err '"player" starts at [9, 0, 30], which is in no room'
    holds out "0 errors, 2 warnings"
}

test_habits_from_2d_are_warned_of() {
    plan "[12, 0, 0]"
    sed -i 's/\[9, 0, 3\]/[9, 3]/' main.scene.json
    exits 0 windup check .
    holds err 'main.scene.json:2:'
    holds err 'a place in 3D has three numbers'
    sed -i 's/"extends": "[^"]*",//' main.scene.json
    exits 0 windup check .
    holds err 'has rooms, but is not in 3D'
}

test_an_overlap_is_reported_with_its_box() {
    plan "[6, 0, 0]"
    exits 1 windup check .
    holds err 'a.plan.json:2:'
    holds err '"den" overlaps "hall" from [6, 0, 0] to [12, 6, 6]'
}

test_a_room_off_the_grid_is_told_where_to_go() {
    plan "[12, 0, 2]"
    exits 1 windup check .
    holds err 'the nearest place on it is [12, 0, 0]'
    holds err 'east access of "hall" from [12, 0, 2] to [12, 3, 4] does not line up with that of "den" from [12, 0, 4]'
}

test_an_access_needs_one_behind_it() {
    plan "[12, 0, 0]"
    room den '"accesses": []'
    exits 1 windup check .
    holds err 'meets no access of "den"; give that room one to the west'
    plan "[60, 0, 0]"
    exits 1 windup check .
    holds err 'leads to no room'
}

test_gaps_in_floors_and_walls_are_found() {
    plan "[12, 0, 0]"
    echo '{"kit": "stock/3d/starter.kit.json", "shape": [{"from": [0, 0, 0], "to": [6, 3, 6]}], "open": ["up", "east"],
        "accesses": [{"at": [1, 0, 3], "side": "west"}], "pieces": [
        {"piece": "floor", "at": [1, 0, 1], "to": [5, 0, 3]}, {"piece": "floor", "at": [1, 0, 5], "to": [3, 0, 5]},
        {"piece": "wall", "at": [1, 0, 1], "to": [5, 0, 1]}, {"piece": "wall", "at": [3, 0, 5], "to": [5, 0, 5], "turn": 180},
        {"piece": "wall", "at": [1, 0, 1], "turn": 90}, {"piece": "wall", "at": [1, 0, 5], "turn": 90}]}' >den.room.json
    exits 1 windup check .
    holds err 'the floor has a gap from [4, 0, 4] to [6, 0, 5.75]'
    holds err 'the south wall has a gap from [0.25, 0, 6] to [2, 3, 6]'
    holds out "2 errors"
}

# bluish PNG: how many pixels are plainly blue.
bluish() { convert "$1" -fx 'b > 0.6 && r < 0.2 && g < 0.2' -format '%[fx:round(mean * w * h)]' info:; }

test_the_map_shows_a_room_once_it_is_visited() {
    plan "[12, 0, 0]"
    printf '1 jump\n20\n' >stay.replay
    printf '60 left\n1 jump\n20\n' >go.replay
    exits 0 windup run . --headless --replay stay.replay --screenshot stay.png
    exits 0 windup run . --headless --replay go.replay --screenshot go.png
    same "$(bluish stay.png)" 0
    [ "$(bluish go.png)" -gt 200 ] || fail "the second room is not on the map"
}

test_a_tour_looks_both_ways_at_each_doorway() {
    plan "[12, 0, 0]"
    exits 0 windup view main.scene.json --tour seen
    same "$(echo seen/*)" "seen/den-1-from-hall.png seen/den-1-to-hall.png seen/hall-1-from-den.png seen/hall-1-to-den.png"
    same "$(cksum seen/* | cut -d ' ' -f 1 | sort -u | wc -l)" 4
}

run_tests
