#!/usr/bin/env bash
# Painting a 2D scene in the editor.
# shellcheck source=support/editor_2d.sh
source "$(dirname "$0")/support/editor_2d.sh"

test_a_level_is_painted_with_each_tool() {
    small_game <<'END'
{"format": 1, "tileset": "scenes/meadow.tileset.json",
 "layers": [{"name": "ground", "rows": ["........", "........", "........", "........"]}],
 "entities": [{"name": "start", "at": [8, 8]}]}
END
    press minus

    click "tile X"
    drag "$(cell 0 0)" "$(cell 2 0)"
    expect undo Paint
    click "brush ground"
    press r
    drag "$(cell 4 1)" "$(cell 6 2)"
    press e
    click "$(cell 1 0)"

    # An area is picked as a stamp, kept, and laid past the end of the rows.
    drag "$(cell 0 0)" "$(cell 2 0)" 3
    click "$(cell 6 4)"
    click Keep
    write gaps
    press Return

    # Painting left of the origin moves all else on.
    click "tile H"
    click "$(cell -1 3)"
    click "tile :"
    press g
    click "$(cell 0 0)"

    press t
    drag "$(at 16 16)" "$(at 48 40)"

    click tab/Layers
    click "Add layer"
    expect undo "Add layer"
    click "Lower layer"
    save_all
    saved_has '"layers":[{"name":"layer_1"},{"name":"ground","rows":[":X:X::::::",":::::[=]::",":::::(#)::","H:::::::::",":::::::X:X"]}]'
    saved_has '"at":[24,8]'
    saved_has '"at":[32,40],"components":{"repeating_sprite":{"sheet":"art/tiles.pixels.json","clip":"back_wall","size":[32,24]}}'
    grep -qF '"gaps": ["X.X"]' game/scenes/meadow.brushes.json || fail "the brush was not kept"
    quit_editor
    windup check game
}

run_tests
