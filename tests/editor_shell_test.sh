#!/usr/bin/env bash
# The editor's window: its layout, menus, selection and clipboard.
# shellcheck source=support/editor.sh
. "$(dirname "$0")/support/editor.sh"

test_the_layout_and_the_tabs_are_remembered() {
    make_small_game
    cp game/room.scene.json game/hall.scene.json
    start_editor game
    open_file hall.scene.json
    drag "left splitter" "left splitter+90,0"
    locate "left splitter"
    local moved=$x
    [ "$moved" -gt 320 ] || fail "the splitter is at $moved"
    click View
    click "Bottom panes"
    lacks tab/Problems
    quit_editor
    start_editor game
    expect tab hall.scene.json
    locate "left splitter"
    same "$x" "$moved"
    lacks tab/Problems
    click "problem counts"
    sees tab/Problems
    click tab/room.scene.json
    expect tab room.scene.json
}

test_the_selection_follows_undo_and_the_clipboard_crosses_tabs() {
    make_small_game
    echo '{"format": 1}' >game/hall.scene.json
    start_editor game
    press ctrl+a ctrl+x
    expect selection ""
    command Undo
    press ctrl+a ctrl+d
    expect selection /entities/1
    press ctrl+z
    expect selection ""
    expect unsaved 0
    open_file hall.scene.json
    press ctrl+v
    expect undo Paste
    save_all
    holds game/hall.scene.json crate
    exits 0 windup check game
}

run_tests
