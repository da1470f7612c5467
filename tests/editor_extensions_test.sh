#!/usr/bin/env bash
# A game's own commands, panels, tools and handles in Lua.
# shellcheck source=support/editor_2d.sh
source "$(dirname "$0")/support/editor_2d.sh"

make_game() {
    make_small_game
    mkdir game/editor
    cat >game/editor/own.lua
}

has() { same "$(jq -c "$1" game/room.scene.json)" "$2"; }

test_each_call_or_drag_is_one_step() {
    make_game <<'END'
local count = 2
editor.command { name = "Stack", shortcut = "K", run = function()
  local at = editor.get(editor.selection()[1] .. "/at")
  for row = 1, count do editor.add("/entities", { name = "lid", at = vec(0, -8 * row) + at }) end
end }
editor.panel { name = "Own", draw = function(ui) count = ui.number("Count", count, { whole = true }) end }
editor.tool { name = "Dots", shortcut = "J", use = function(view)
  if view.pressed or view.released then editor.add("/entities", { at = view.cursor }) end
end }
editor.overlay { name = "Grip", view = "2d", draw = function(view)
  local to = view.handle("grip", editor.get("/entities/0/at"), "x")
  if to then editor.set("/entities/0/at", to) end
end }
END
    start_editor game room.scene.json
    click tab/Own
    fill Count 3
    press ctrl+a k
    expect "flat entities" 4
    expect undo Stack

    press j
    drag World+40,40 World+80,60
    expect "flat entities" 6
    press Escape ctrl+z
    expect "flat entities" 4

    drag grip "$(at 56 60)"
    expect undo Grip
    save_all
    has '.entities[0].at' '[56,40]'
    has '.entities[3]' '{"id":"lid_3","name":"lid","at":[40,16]}'
    press ctrl+z
    expect undo Stack
    save_all
    has '.entities[0].at' '[40,40]'
    quit_editor
    windup check game
}

run_tests
