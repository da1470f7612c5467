#!/usr/bin/env bash
# Errors and endless loops in a game's extensions of the editor, and loading those again.
# shellcheck source=support/editor.sh
source "$(dirname "$0")/support/editor.sh"

make_game() {
    make_small_game
    mkdir game/editor
    cat >game/editor/own.lua
}

test_mistakes_are_taken_back_and_shown_and_saving_mends_them() {
    make_game <<'END'
editor.command { name = "Slip", shortcut = "K", run = function()
  editor.set("/entities/0/name", "spoilt")
  editor.set("/entities/0/at", { 0 / 0, 1 })
end }
editor.command { name = "Spin", shortcut = "J", run = function()
  editor.remove("/entities/0")
  while true do end
end }
END
    start_editor game room.scene.json
    press k
    expect notice "editor/own.lua:3: a number here is infinite or nan"
    press j
    expect notice "editor/own.lua:7: *"
    same "$(fact unsaved) $(fact undo)" "0 "

    echo 'editor.overlay { name = "Flood", draw = function(view)
      while true do view.box({ 0, 0 }, { 40, 40 }) end end }' >game/editor/own.lua
    expect notice "editor/own.lua:2: *"
    echo 'editor.command {' >game/editor/own.lua
    expect notice "editor/own.lua:2: *not valid Lua*"
    exits 1 windup check game
    cat out err >checked
    holds checked editor/own.lua:2
    windup run game --headless --ticks 2
    click "extension error"
    expect tab editor/own.lua

    echo 'editor.command { name = "Hail", shortcut = "F9",
      run = function() editor.notice("hail " .. editor.file()) end }' >game/editor/own.lua
    expect undo Reload
    wait_for lacks "extension error"
    press F9
    expect notice "hail editor/own.lua"
    quit_editor
}

run_tests
