#!/usr/bin/env bash
# The editor on a game with broken data.
# shellcheck source=support/editor.sh
. "$(dirname "$0")/support/editor.sh"

says() { [[ $(tr -d ' \n' <"$1") == *"$2"* ]] || fail "$1 lacks $2: $(cat "$1")"; }

pick() {
    click "$1"
    write "$2"
    press Return
}

test_unknown_blocks_are_kept_and_can_be_turned_into_others() {
    make_small_game
    echo '{"components": {"hull": {"size": [6, 9], "rivets": 4}, "vigour": 5, "mana": {"most": 3}},
           "build": [{"do": "tally", "name": "coins", "how": 2}, {"do": "dance", "style": 1}]}' \
        >game/foe.prefab.json
    start_editor game foe.prefab.json
    #SHOT a
    click components/hull/convert
    write body
    #SHOT b
    press Return
    pick components/vigour/convert health
    pick build/0/value count
    save_all
    says game/foe.prefab.json '{"mana":{"most":3},"body":{"size":[6,9]},"health":5}'
    says game/foe.prefab.json '[{"do":"count","name":"coins"},{"do":"dance","style":1}]'
    right_click components/body/label
    click "Turn into"
    write trigger
    #SHOT c
    press Return
    save_all
    says game/foe.prefab.json '"health":5,"trigger":{"size":[6,9]}}'
    quit_editor
}

run_tests
