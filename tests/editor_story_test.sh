#!/usr/bin/env bash
# A first day: from `windup new` to a level with an enemy of one's own, by mouse and keys alone.
# shellcheck source=support/editor_2d.sh
. "$(dirname "$0")/support/editor_2d.sh"

level=scenes/cave.scene.json

has_reached() { [ "$(fact tick)" -ge "$1" ]; }

paint_a_level() {
    command "New scene"
    write cave
    press Return
    expect tab "$level"
    click "brush ground"
    press r
    drag "$(cell 0 9)" "$(cell 19 11)"
    click tab/Prefabs
    click "prefab player"
    click "$(at 24 144)"
    click "prefab beetle"
    click "$(at 256 144)"
    expect "flat entities" 2
}

give_the_enemy_a_state() {
    press v
    click "$(at 256 139)"
    click machines/label
    right_click brain/label
    click "Open machines/beetle.machine.json"
    drag "rim pace" view@90,30
    expect renaming state
    write hop
    press Return
    click enter/add
    locate offers/animate
    grep -o 'offers/.*' report | LC_ALL=C sort -c
    write jump
    press Return
    expect states 6
}

play_and_scrub_back() {
    click tab/cave.scene.json
    press F5
    wait_for has_reached 70
    press F5
    expect play paused
    click living/beetle
    click tab/beetle.machine.json
    expect "live state" hop
    click tab/Timeline
    drag ticks@300,8 ticks@12,8
    expect "live state" pace
    press shift+F5
    expect play stopped
}

test_a_level_is_painted_given_an_enemy_played_and_saved() {
    windup new game >/dev/null
    start_editor game
    paint_a_level
    give_the_enemy_a_state
    play_and_scrub_back
    save_all

    # The enemy is selected, so the handles of its boxes are all around the mouse.
    cp -r game before
    click tab/cave.scene.json
    drag "$(at 256 139)" "$(at 224 139)"
    save_all
    quit_editor
    same "$(diff -r -x .windup before game | grep -c '^[<>]')" 2
    holds "game/$level" '"prefab": "prefabs/beetle.prefab.json", "at": [224, 144]}'

    holds "game/$level" '"extends": "prefabs/level.prefab.json"'
    holds "game/$level" '"===================="'
    exits 0 windup check game
    holds out "0 warnings"
    exits 0 windup run game --scene "$level" --headless --ticks 70 --dump state.json
    holds state.json '"hop"'
}

run_tests
