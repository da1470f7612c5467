#!/usr/bin/env bash
# The property grid, the asset browser and the view of text.
# shellcheck source=support/editor.sh
. "$(dirname "$0")/support/editor.sh"

# says FILE TEXT: whatever the spaces.
says() { [[ $(tr -d ' \n' <"$1") == *"$2"* ]] || fail "$1 lacks $2: $(cat "$1")"; }

pick() {
    click "$1"
    write "$2"
    press Return
}

new_game() {
    windup new game >/dev/null
    echo '{"components": {"health": {"max": 5}, "body": {"size": [8, 8]}}}' >game/base.prefab.json
    echo '{"extends": "base.prefab.json"}' >game/foe.prefab.json
}

test_fields_are_overridden_reverted_removed_and_added() {
    new_game
    start_editor game foe.prefab.json
    click components/body/remove
    click components/health/label
    fill health/max/value 9
    save_all
    says game/foe.prefab.json '"body":null'
    says game/foe.prefab.json '"health":'
    click health/max/revert
    click components/body/revert
    click components/health/label
    pick build/add despawn
    save_all
    says game/foe.prefab.json '{"extends":"base.prefab.json","build":[{"do":"despawn"}]}'
    quit_editor
    windup check game >/dev/null
}

test_files_are_made_deleted_and_mended() {
    new_game
    echo '{"wave": "sine",}' >game/beep.synth.json
    start_editor game beep.synth.json
    expect view Text
    click problem
    write '{"wave": "sine"}'
    expect problems "0 errors*"
    command "New palette"
    press ctrl+a
    write dusk
    press Return
    expect tab art/dusk.palette.json
    fill Assets/search base.prefab
    click base.prefab.json
    command "Delete the asset"
    expect "question text" "*is named by: * foe.prefab.json  Undo*"
    press Return
    expect problems "1 error*"
    press ctrl+z
    save_all
    quit_editor
    says game/art/dusk.palette.json '"colors"'
    windup check game >/dev/null
}

test_a_problem_is_revealed_and_selected_things_are_edited_together() {
    new_game
    echo '{"entities": [{"prefab": "foe.prefab.json", "at": [8, 16]},
        {"prefab": "base.prefab.json", "at": [40, 16], "components": {"health": {"max": "x"}}}]}' \
        >game/two.scene.json
    start_editor game two.scene.json
    expect problems "1 error*"
    click "problem 1"
    click health/max/revert
    click Properties/name/value
    write second
    click "World@4,4"
    command "Select all"
    fill at/value/y 32
    save_all
    says game/two.scene.json '"at":[8,32]},{"prefab":"base.prefab.json","at":[40,32],"name":"second"}]'
    quit_editor
    windup check game >/dev/null
}

test_assets_are_dropped_and_copied_and_lists_are_reordered() {
    new_game
    echo '{"components": {"blackboard": {"old": 1}}, "build": [{"do": "wait", "seconds": 1}, {"do": "despawn"}]}' \
        >game/odd.prefab.json
    start_editor game odd.prefab.json
    drag build/1/label build/0/label
    right_click blackboard/old/label
    fill Rename new
    fill Assets/search base.prefab
    drag files/base.prefab.json extends/value
    command "Duplicate the asset"
    press Return
    fill Assets/search "stock mono"
    click files/mono.font.json
    command "Make my own copy"
    save_all
    says game/odd.prefab.json '{"new":1}},"build":[{"do":"despawn"},{"do":"wait"'
    says game/odd.prefab.json '"extends":"base.prefab.json"'
    cmp game/base.prefab.json game/base_copy.prefab.json
    cmp "$SOURCE/stock/fonts/mono.font.json" game/stock/fonts/mono.font.json
    quit_editor
    windup check game >/dev/null
}

run_tests
