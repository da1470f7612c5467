#!/usr/bin/env bash
# Each game in games/ is clean and passes its own tests.
# shellcheck source=support/test.sh
source "$(dirname "$0")/support/test.sh"

test_each_game_is_clean_and_passes() {
    local folder
    for folder in "$SOURCE"/games/*/; do
        rm -rf game
        cp -r "$folder" game
        exits 0 windup check game
        holds out "0 errors, 0 warnings"
        [ ! -d game/tests ] || exits 0 windup test game
    done
}

test_belfry_has_lua_only_in_its_cutscenes_and_tests() {
    cd "$SOURCE/games/belfry" || return
    same "$(find . -name '*.lua' -not -path './cutscenes/*' -not -path './tests/*')" ""
    same "$(grep -rlF .lua --include='*.json' --exclude-dir=tests . | sort | xargs)" \
        "./scenes/ending.scene.json ./scenes/opening.scene.json"
}

run_tests
