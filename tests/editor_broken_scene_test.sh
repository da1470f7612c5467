#!/usr/bin/env bash
# The 2D view on a scene with errors, and on a map that is not its to write.
# shellcheck source=support/editor_2d.sh
source "$(dirname "$0")/support/editor_2d.sh"

test_what_is_sound_can_be_edited_and_a_map_is_left_alone() {
    small_game <<'END'
{"format": 1, "tileset": "scenes/meadow.tileset.json", "components": {"nonsense": 1},
 "layers": [{"rows": ["#?##", 7, "####"], "depth": "deep"}, 3],
 "entities": [null, {"at": "here", "prefab": "gone.prefab.json"}, {"id": "a", "at": [96, 16]},
  {"id": "a", "prefab": "prefabs/beetle.prefab.json", "at": [32, 32], "components": {"body": 9}}]}
END
    expect "flat shows" part
    drag "$(at 32 28)" "$(at 48 28)"
    expect selection /entities/3
    command "Mend clashing ids"
    click "tile X"
    click "$(cell 1 0)"
    click tab/Layers
    click "layer 1/0/Lock"
    click "$(cell 2 0)"
    expect notice "*locked*"
    save_all
    saved_has '"#X##"'
    saved_has '{"id":"a_1","prefab":"prefabs/beetle.prefab.json","at":[48,32],"components":{"body":9}}'

    rm game/level.scene.json
    cp -r game before
    open_file scenes/tower.scene.json
    press b
    click World
    expect notice "*belong to a map*"
    press p
    click "prefab beetle"
    click World
    save_all
    same "$(diff -rq -x .windup before game | cut -d ' ' -f 4)" game/scenes/tower.scene.json
    quit_editor
    windup check game
}

test_a_level_keeps_its_tiles_while_an_enemy_is_broken() {
    windup new game >/dev/null
    echo '{' >game/machines/beetle.machine.json
    start_editor game scenes/meadow.scene.json
    expect "flat shows" all
    same "$(fact "flat entities")" 40
    click "brush ground"
    click "$(cell 3 6)"
    expect undo Paint
    open_file scenes/tower.scene.json
    locate "far wall"
}

run_tests
