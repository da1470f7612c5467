#!/usr/bin/env bash
# Unsaved work survives closing, a kill, and a save that fails.
# shellcheck source=support/editor.sh
. "$(dirname "$0")/support/editor.sh"

scene=game/room.scene.json

delete_the_crate() {
    press ctrl+a Delete
    expect unsaved 1
}

test_closing_with_unsaved_work_asks() {
    make_small_game
    start_editor game
    delete_the_crate
    close_window
    expect question "Save before quitting?"
    press Escape ctrl+w
    expect question "Save before closing?"
    click Cancel
    holds $scene crate
    press ctrl+q
    expect "question text" "*room.scene.json"
    locate "Save all"
    xdotool mousemove "$x" "$y" click 1
    await_end
    exits 1 grep crate $scene
    exits 0 windup check game
}

test_work_is_offered_back_after_a_kill_and_not_after_it_was_discarded() {
    make_small_game
    start_editor game
    delete_the_crate
    expect kept yes
    kill -KILL "$editor"
    wait "$editor" 2>/dev/null || true
    start_editor game
    expect question "Recover unsaved work?"
    click Recover
    expect unsaved 1
    press ctrl+s
    exits 1 grep crate $scene
    press ctrl+z
    expect kept yes
    press ctrl+q
    locate Discard
    xdotool mousemove "$x" "$y" click 1
    await_end
    same "$(grep -rl crate game)" ""
}

test_a_save_that_fails_says_why_and_keeps_the_editor_open() {
    make_small_game
    sed -i "2a\\  \"note\": \"$(printf '%060000d' 0)\"," $scene
    cp $scene before
    trap '' XFSZ
    start_editor game
    delete_the_crate
    prlimit --pid "$editor" --fsize=50000:
    press ctrl+q Return
    expect question "Could not save"
    expect "question text" "room.scene.json: *too large*"
    cmp before $scene
    prlimit --pid "$editor" --fsize=unlimited:
    press Return
    save_all
    exits 1 grep crate $scene
}

run_tests
