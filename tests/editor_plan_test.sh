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

room_after_walking() {
    save_all
    exits 0 windup check game
    echo "90 up" >walk.replay
    windup run game --headless --replay walk.replay --dump - | grep -o '"current": "[a-z_0-9]*"'
}

test_two_rooms_are_built_joined_and_walked_through() {
    open_empty_plan
    drag "cell 9 1" "cell 15 9"
    expect plan "2 rooms, 0 overlaps, 0 gaps"
    same "$(room_after_walking)" '"current": "room_1"'
    command "Open a doorway"
    click "cell 7 5"
    same "$(room_after_walking)" '"current": "room_2"'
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
    same "$(room_after_walking)" '"current": "room_1"'
    same "$(ls game/rooms)" room_1.room.json
    quit_editor
}

run_tests
