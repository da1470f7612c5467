#!/usr/bin/env bash
# The pane of references, and renaming from the asset browser.
# shellcheck source=support/editor.sh
. "$(dirname "$0")/support/editor.sh"

test_a_folder_is_renamed_with_its_open_tab_and_an_unsaved_reference() {
    make_small_game
    mkdir game/props
    echo '{"name": "crate"}' >game/props/crate.prefab.json
    echo '{}' >game/spare.prefab.json
    echo 'return 1' >game/spawn.lua
    sed -i 's|"name": "crate"|"prefab": "props/crate.prefab.json"|' game/room.scene.json
    start_editor game spawn.lua
    click view
    press ctrl+a
    write 'return "props/crate.prefab.json"'
    expect unsaved 1
    open_file props/crate.prefab.json
    command "Find references"
    expect references 'props/crate.prefab.json: 0, 2'
    click "Needed by/rows/row 1"
    expect tab room.scene.json
    expect selection /entities/0
    click unused
    expect references '\*: 2, 0'

    open_file props/crate.prefab.json
    right_click props
    click "Rename or move the folder"
    press ctrl+a
    write ../out
    expect move 'refused: outside-game'
    press ctrl+a
    write things
    expect move '1 files, 2 changes, 0 doubts'
    click "Save all and move"
    expect tab things/crate.prefab.json
    expect unsaved 0
    holds game/spawn.lua '"things/crate.prefab.json"'
    holds game/room.scene.json '"things/crate.prefab.json"'
    press ctrl+z
    expect problems '0 errors, 0 warnings'
    quit_editor
}

run_tests
