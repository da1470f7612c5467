#!/usr/bin/env bash
# Vignette's extension of the editor, which previews the frame and its blocked edges.
# shellcheck source=support/editor_2d.sh
source "$(dirname "$0")/support/editor_2d.sh"

test_the_frame_is_previewed_moved_and_resized() {
    mkdir game
    cp -r "$SOURCE"/games/vignette/{editor,scripts} game
    echo '{"format": 1, "scene": "room.scene.json"}' >game/game.json
    cat >game/room.scene.json <<'END'
{"format": 1, "entities": [
  {"at": [144, 162], "components": {"solid": {"size": [288, 36]}}},
  {"at": [153, 126], "components": {"solid": {"size": [18, 36]}}}]}
END
    start_editor game room.scene.json
    click tab/Frame
    press x
    expect "extension tool" "Preview the frame"

    # She stands on the floor, with the frame's right edge in the wall, so the left one is shut.
    click "$(at 108 122)"
    expect "extension tool" ""
    wait_for sees "left: 54 of 72 blocked"
    wait_for sees "right: 18 of 72 blocked"
    wait_for sees "top: blocked"
    wait_for sees "bottom: open"

    drag "frame right" "$(at 180 108)"
    wait_for sees "left: 18 of 72 blocked"
    drag "frame middle" "$(at 121 36)"
    wait_for sees "top: open"
    click Hide
    wait_for lacks "frame middle"
    quit_editor
}

run_tests
