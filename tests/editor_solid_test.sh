#!/usr/bin/env bash
# Builds in a 3D scene with the mouse and keys, and edits a piece of the kit that this makes.
# shellcheck source=support/editor.sh
. "$(dirname "$0")/support/editor.sh"

make_game() {
    mkdir game
    echo '{"format": 1, "scene": "main.scene.json", "screen": [640, 360]}' >game/game.json
    cat >game/main.scene.json <<'END'
{
  "format": 1,
  "extends": "stock/3d/scene.prefab.json",
  "pieces": [
    {"piece": "floor", "at": [1, 0, 1], "to": [11, 0, 11]}
  ]
}
END
}

choose() {
    fill Palette/Search "$1"
    click "Tiles/$1"
}

has() { same "$(jq -c "$2" "game/$1")" "$3"; }

test_a_scene_is_built_from_a_kit_and_a_piece_of_it_is_edited() {
    make_game
    start_editor game main.scene.json
    expect view 3D

    choose wall
    drag "cell 1,1" "cell 7,3"
    choose doorway
    click "cell 3,1"
    expect placed "4 0"
    choose light
    click "cell 9,9"
    press Escape ctrl+d Right
    expect placed "4 2"

    drag "cell 7,7" "cell 11,11"
    press Delete
    expect placed "4 0"
    press ctrl+z

    click pieces/2
    drag "Move z" "cell 7,5"
    press r ctrl+g
    write screen
    press Return
    expect undo "Make assembly"
    save_all
    has main.scene.json '[.pieces[].piece, .entities[].id, .kit]' \
        '["floor","wall","doorway","screen","lamp_1","lamp_2","kits/game.kit.json"]'
    has kits/game.kit.json '.pieces.screen.pieces[0].turn' 90

    open_file kits/game.kit.json
    fill Kit/Search pillar
    click Pieces/pillar
    drag "Box +y" "Box +y+0,40"
    save_all
    has kits/game.kit.json '.pieces.pillar.boxes[0].to[1] < 3' true
    quit_editor
    same "$("$WINDUP" check game 2>&1 >/dev/null)" ""
}

run_tests
