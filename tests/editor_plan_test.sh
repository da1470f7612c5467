#!/usr/bin/env bash
# Rooms are drawn, joined, split and merged in the overview of a plan, and then walked through.
# shellcheck source=support/editor.sh
source "$(dirname "$0")/support/editor.sh"

open_empty_plan() {
    mkdir game
    echo '{"scene": "main.scene.json", "screen": [160, 90]}' >game/game.json
    echo '{"extends": "stock/3d/scene.prefab.json", "components": {"rooms": {"plan": "a.plan.json"}},
        "entities": [{"prefab": "stock/3d/hero.prefab.json", "at": [3, 0, 5], "turn": 90}]}' >game/main.scene.json
    echo '{"rooms": []}' >game/a.plan.json
    start_editor game a.plan.json
    command "Draw a room"
    drag "cell 1 1" "cell 7 9"
    expect plan "1 rooms, 0 overlaps, 0 gaps"
}

# room_after_walking INPUT [OPTION...]
room_after_walking() {
    save_all
    exits 0 windup check game
    echo "$1" >walk.replay
    windup run game --headless --replay walk.replay --dump - "${@:2}" | grep -o '"current": "[a-z_0-9]*"'
}

is_south_of() { [ "$(fact player | cut -d' ' -f3)" -gt "$1" ]; }

# South of the template's garden, a porch from z 16 to 20 and a cellar from there to 24.
test_two_rooms_are_built_in_a_new_game_furnished_and_walked_through() {
    exits 0 windup new game --template 3d
    sed -i 's/960, 540/160, 90/' game/game.json # it is drawn in software
    start_editor game scenes/keep.plan.json
    click Rooms/1/hall
    press o n
    click view 5
    click view 5
    drag "cell 7 17" "cell 11 19"
    drag "cell 7 21" "cell 11 23"
    press j
    click "cell 9 17+0,-4"
    click "cell 9 21+0,-4"
    expect plan "5 rooms, 0 overlaps, 0 gaps"
    press F2
    write cellar
    press Return
    expect undo "Rename room"

    press Return
    expect tab rooms/cellar.room.json
    lacks tab/Outline
    fill Palette/Search barrel
    click Tiles/barrel
    click "cell 1,3"
    click "cell 5,3"
    expect placed "2 0"

    open_file rooms/room_1.room.json
    hover "cell 3,1"
    press F3
    expect player "9 0 17"
    holding Down wait_for is_south_of 21
    press shift+F5

    same "$(room_after_walking "200 down" --scene scenes/keep.scene.json)" '"current": "cellar"'
    same "$(jq -c '[.pieces[].piece]' game/rooms/cellar.room.json)" '["barrel","barrel"]'
    quit_editor
}

test_an_overlap_shows_and_a_split_is_merged_again() {
    open_empty_plan
    drag "cell 5 1" "cell 11 5"
    expect plan "2 rooms, 1 overlaps, 0 gaps"
    press ctrl+z
    command "Split a room"
    click "cell 3 5"
    expect plan "2 rooms, 0 overlaps, 0 gaps"
    command "Select rooms"
    click "Rooms/0/room_1"
    holding shift click "Rooms/1/room_1_2"
    command "Merge rooms"
    expect plan "1 rooms, 0 overlaps, 0 gaps"
    same "$(room_after_walking "90 up")" '"current": "room_1"'
    same "$(ls game/rooms)" room_1.room.json
    quit_editor
}

run_tests
