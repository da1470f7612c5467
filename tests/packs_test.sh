#!/usr/bin/env bash
# Packs lie beneath a game's own files.
# shellcheck source=support/test.sh
. "$(dirname "$0")/support/test.sh"

# put FILE TEXT
put() { mkdir -p "$(dirname "$1")" && echo "$2" >"$1"; }

# make_game PACK...
make_game() {
    put game/game.json "{\"scene\": \"main.scene.json\", \"packs\": [$(printf '"%s",' "$@" | sed 's/,$//')]}"
    put game/main.scene.json '{"entities": [{"prefab": "cave/bat.prefab.json"}]}'
}

# make_pack FOLDER NAME
make_pack() {
    put "$1/cave/bat.prefab.json" "{\"name\": \"$2\", \"components\": {\"wings\": {}, \"script\": \"cave/bat.lua\"}}"
    put "$1/cave/bat.lua" 'print(require("cave.cry")) return {}'
    put "$1/cave/cry.lua" 'return "eek"'
    put "$1/types/wings.lua" 'define.component {name = "wings", fields = {{name = "span", type = "number"}}}'
    put "$1/tests/broken.lua" 'this is no Lua'
}

test_a_game_has_its_packs_assets_types_and_modules() {
    make_game ../cave && make_pack cave bat
    exits 0 windup check game
    exits 0 windup run game --headless --ticks 1 --dump state.json
    holds err eek
    holds state.json '"bat"'
    (cd game && exits 0 windup check .)
}

test_the_games_file_wins_and_then_the_first_packs() {
    make_game ../first ../second && make_pack first one && make_pack second two
    exits 0 windup run game --headless --ticks 1 --dump state.json
    holds state.json '"one"'
    windup check game 2>err >out || true
    holds err 'second/cave/bat.prefab.json: warning: the pack "first" has a "cave/bat.prefab.json" too'
    put game/cave/bat.prefab.json '{"name": "own"}'
    exits 0 windup run game --headless --ticks 1 --dump state.json
    holds state.json '"own"'
}

test_a_pack_within_the_game_is_there_once() {
    make_game packs/cave && make_pack game/packs/cave bat
    exits 0 windup check game
    holds out '6 files'
}

test_errors_name_the_packs_file() {
    make_game ../cave && make_pack cave bat
    put cave/cave/bat.prefab.json '{"components": {"wings": {"spam": 1}}}'
    exits 1 windup check game
    holds err 'cave/cave/bat.prefab.json:1:27: "spam" is not a field of wings'
    put game/main.scene.json '{"entities": [{"prefab": "cave/bats.prefab.json"}]}'
    exits 1 windup check game
    holds err 'did you mean "cave/bat.prefab.json"?'
}

test_a_missing_pack_is_named() {
    make_game ../nowhere .
    exits 1 windup check game
    holds err 'game.json:1:40: "../nowhere" is no folder'
    holds err '"." is the game itself'
}

run_tests
