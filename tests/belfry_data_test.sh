#!/usr/bin/env bash
# Belfry is made of data.
# shellcheck source=support/test.sh
source "$(dirname "$0")/support/test.sh"

test_belfry_has_lua_only_in_its_cutscenes_and_tests() {
    cd "$SOURCE/games/belfry" || return
    same "$(find . -name '*.lua' -not -path './cutscenes/*' -not -path './tests/*')" ""
    same "$(grep -rlF .lua --include='*.json' --exclude-dir=tests . | sort | xargs)" \
        "./scenes/ending.scene.json ./scenes/opening.scene.json"
}

run_tests
