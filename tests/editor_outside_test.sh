#!/usr/bin/env bash
# The editor and files that others change, break or own.
# shellcheck source=support/editor.sh
. "$(dirname "$0")/support/editor.sh"

scene=game/room.scene.json

test_a_changed_file_is_reloaded_or_the_user_is_asked() {
    make_small_game
    start_editor game
    sed -i 's/{"name": "crate".*/&,\n    {"name": "barrel", "at": [80, 40]}/' $scene
    expect notice "Reloaded*"
    press ctrl+a
    expect selection "/entities/0 /entities/1"
    press Delete
    sed -i 's/barrel/cask/' $scene
    expect question "Changed in two places"
    press Return ctrl+s
    holds $scene cask
    click "Take theirs"
    expect unsaved 0
    press ctrl+z
    expect unsaved 1
    sed -i 's/cask/keg/' $scene
    click "Keep mine"
    save_all
    exits 1 grep -E 'crate|keg' $scene
}

test_a_broken_game_opens_and_a_problem_leads_to_its_place() {
    make_small_game
    sed -i 's/{"name": "crate".*/&,\n    {"name": "barrel", "components": {"helth": {}}}/' $scene
    mkdir game/types
    echo 'this is no Lua' >game/types/odd.lua
    echo '{"format": 1,' >game/game.json
    start_editor game
    expect problems "1 errors, 0 warnings"
    rm -r game/types game/game.json
    expect problems "2 errors, 0 warnings"
    click "problem 2"
    expect tab room.scene.json
    expect selection /entities/1
    echo '{"format": 1, "scene": "room.scene.json"}' >game/game.json
    press Delete
    expect problems "0 errors, 0 warnings"
    holds $scene helth
}

test_a_text_that_has_the_keyboard_does_not_go_over_its_reloaded_file() {
    make_small_game
    echo 'one' >game/notes.txt
    start_editor game notes.txt
    click view/text
    echo 'two' >game/notes.txt
    expect notice "Reloaded*"
    click view/text
    press ctrl+Home x
    save_all
    same "$(cat game/notes.txt)" xtwo
}

test_a_map_of_tileds_is_never_rewritten() {
    windup new game >/dev/null
    cp game/scenes/tower.tmx before
    start_editor game scenes/tower.tmx
    expect tab scenes/tower.tmx
    click view
    press ctrl+a Delete ctrl+e
    expect view Text
    click view/text
    press ctrl+a Delete x ctrl+s
    quit_editor
    cmp before game/scenes/tower.tmx
}

run_tests
