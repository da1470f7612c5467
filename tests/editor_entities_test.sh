#!/usr/bin/env bash
# Placing, moving and linking entities in a 2D scene, and dragging their handles.
# shellcheck source=support/editor_2d.sh
source "$(dirname "$0")/support/editor_2d.sh"

test_entities_are_placed_linked_resized_and_merged() {
    small_game <<'END'
{"format": 1, "layers": [{"size": [14, 8]}], "entities": [
  {"id": "lever", "at": [16, 32], "components": {"switch": {}}},
  {"id": "gate", "at": [64, 64], "components": {"door": {}, "solid": {"size": [16, 32]}}}]}
END

    click "$(at 64 48)"
    expect selection /entities/1
    drag "door.switches 0" "$(at 16 32)"
    drag "solid.size 2" "$(at 88 48)"
    expect undo "Set solid.size"

    # The copy of a linked pair is linked to itself.
    drag "$(at 4 8)" "$(at 100 72)"
    press ctrl+d
    expect "flat entities" 4
    drag "$(at 96 56)" "$(at 176 56)"
    press Down

    press c
    drag "$(at 0 112)" "$(at 32 128)"
    drag "$(at 32 112)" "$(at 96 128)"
    expect "flat entities" 5

    press ctrl+c ctrl+v
    expect "flat entities" 6
    press ctrl+z
    press p
    drag "prefab beetle" "$(at 48 112)"
    click "prefab beetle"
    click "$(at 80 112)"
    expect "flat entities" 7
    press Delete
    click tab/Outline
    fill "Outline/Search" beetle
    expect "outline rows" 1
    expect selection /entities/5

    save_all
    saved_has '{"id":"gate","at":[72,64],"components":{"door":{"switches":["lever"]},"solid":{"size":[32,32]}}}'
    saved_has '{"id":"gate_1","at":[168,65],"components":{"door":{"switches":["lever_1"]}'
    saved_has '{"id":"solid_1","at":[48,128],"components":{"solid":{"size":[96,16]}}}'
    saved_has '{"id":"beetle_1","prefab":"prefabs/beetle.prefab.json","at":[48,112]}]'
    quit_editor
    windup check game
}

run_tests
