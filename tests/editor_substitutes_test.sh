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
    SCREEN=1280x1000 start_editor game foe.prefab.json
    pick build/0/value count
    click components/hull/convert
    write body
    press Return
    pick components/vigour/convert health
    save_all
    says game/foe.prefab.json '{"mana":{"most":3},"body":{"size":[6,9]},"health":5}'
    says game/foe.prefab.json '[{"do":"count","name":"coins"},{"do":"dance","style":1}]'
    right_click components/body/label
    click "Turn into"
    write trigger
    press Return
    save_all
    says game/foe.prefab.json '"health":5,"trigger":{"size":[6,9]}}'
    quit_editor
}

# Some of a template's files can go without an error.
is_spare() { [ "${FILES:-}" = all ] && ! grep -qF "$1" <(windup check game 2>&1 | head -n 1 | cut -d " " -f 2-); }

# FILES=all takes every file of the template TEMPLATE, with its scene SCENE open.
test_it_names_each_file_that_is_deleted_or_cut_short_and_plays_on_stand_ins() {
    local file files=(art/things.pixels.json prefabs/wasp.prefab.json)
    windup new game --template "${TEMPLATE:-topdown}" >/dev/null
    [ "${FILES:-}" != all ] || mapfile -t files < <(cd game && find . -type f -name '*.*' |
        cut -c 3- | grep -Ev '^(\.|tests/|texts/)|\.md$')
    start_editor game "scenes/${SCENE:-garden}.scene.json"
    for file in "${files[@]}"; do
        mv "game/$file" whole
        is_spare "$file" || expect "first problem" "*$file*"
        head -c $(($(wc -c <whole) / 2)) whole >"game/$file"
        expect "problem files" "*$file*"
        mv whole "game/$file"
    done
    [ "${FILES:-}" != all ] || return 0
    mv "game/${files[0]}" whole
    press F5
    expect stand-ins "[1-9]*"
    mv whole "game/${files[0]}"
    expect stand-ins 0
}

run_tests
