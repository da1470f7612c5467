#!/usr/bin/env bash
# Cutscenes as tracks, and their preview.
# shellcheck source=support/editor.sh
. "$(dirname "$0")/support/editor.sh"

cutscene=cutscenes/gate.cutscene.json

scrub_to() {
    click "at $1"
    expect preview "$(($1 * 60)) *"
}

test_keys_are_edited_and_the_preview_follows() {
    windup new game --template topdown >/dev/null
    start_editor game "$cutscene"
    expect preview "0 *"
    same "$(fact "preview scene")" scenes/garden.scene.json
    scrub_to 2
    local seen
    seen=$(fact preview)
    scrub_to 3
    scrub_to 1
    scrub_to 2
    same "$(fact preview)" "$seen"

    locate "at 1"
    local to=$x
    locate key/2/camera/0
    drag key/2/camera/0 "key/2/camera/0+$((to - x)),0"
    wait_for preview_is_not "$seen"
    locate "at 2"
    to=$x
    locate end/2/camera/0
    drag end/2/camera/0 "end/2/camera/0+$((to - x)),0"
    click lane/2
    press k
    click fade
    expect keys 8
    click key/1/sound/0
    holding shift click key/3/dialogue/0
    press Delete
    expect keys 6
    save_all
    quit_editor
    holds "game/$cutscene" '{"time": 1, "on": "cheese", "seconds": 1}'
    holds "game/$cutscene" '"fade": [{"time": 2, "way": "out"}]'
    windup check game
}

preview_is_not() { fact_is preview "120 *" && ! fact_is preview "$1"; }

run_tests
