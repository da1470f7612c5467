#!/usr/bin/env bash
# A game's own handles and collision queries in the 3D view.
# shellcheck source=support/editor.sh
. "$(dirname "$0")/support/editor.sh"

test_a_handle_moves_a_thing_and_a_command_drops_it_on_the_floor() {
    mkdir -p game/editor
    echo '{"format": 1, "scene": "main.scene.json", "screen": [640, 360]}' >game/game.json
    cat >game/main.scene.json <<'END'
{"format": 1, "extends": "stock/3d/scene.prefab.json",
 "pieces": [{"piece": "floor", "at": [1, 3, 1], "to": [11, 3, 11]}],
 "entities": [{"name": "buoy", "at": [5, 5, 5]}]}
END
    cat >game/editor/buoy.lua <<'END'
local AT = "/entities/0/at"
editor.overlay { name = "Buoy", view = "3d", draw = function(view)
  local at = vec() + editor.get(AT)
  view.box(at - vec(1, 0, 1), at + vec(1, 1, 1))
  local to = view.handle("buoy grip", at, "x")
  if to then editor.set(AT, to) end
end }
editor.command { name = "Drop", shortcut = "F9", view = "3d", run = function()
  local at = world.cast_ray(editor.get(AT), vec(0, -9, 0)).position
  assert(world.is_free(at, at + vec(1, 1, 1)) and not world.is_free(at, at - vec(1, 1, 1)))
  editor.set(AT, at)
end }
END
    start_editor game main.scene.json
    drag "buoy grip" "buoy grip+30,0"
    expect undo Buoy
    press F9
    expect undo Drop
    save_all
    same "$(jq -c '.entities[0].at | [.[0] > 5, .[1], .[2]]' game/main.scene.json)" '[true,3,5]'
    quit_editor
    windup check game
}

run_tests
