#!/usr/bin/env bash
# `windup cook`, and what the other commands do with an archive.
# shellcheck source=support/test.sh
source "$(dirname "$0")/support/test.sh"

# put FILE TEXT
put() { mkdir -p "$(dirname "$1")" && echo "$2" >"$1"; }

sampler() { cp -r "$SOURCE/tests/archives/game" "${1:-game}"; }

make_game() {
    put game/game.json "{\"scene\": \"main.scene.json\"${1:+, $1}}"
    put game/main.scene.json '{}'
}

own_files() { windup info "$1" | jq -r '[.entries[] | select(.stock | not).path] | unique | join(" ")'; }

refuses() {
    exits 1 windup cook game -o game.windup
    holds err "$1"
    [ ! -e game.windup ] || fail "an archive was written"
}

test_the_same_files_give_the_same_bytes_wherever_they_lie() {
    sampler && mkdir -p far/away && sampler "far/away/other name"
    find far -type f -exec touch -d 2001-01-01 {} +
    exits 0 windup cook game -o first.windup
    exits 0 windup cook "$PWD/far/away/other name/" -o second.windup
    (cd game && windup cook . -o inside.windup >/dev/null 2>&1 && windup cook . -o inside.windup >/dev/null 2>&1)
    cmp first.windup second.windup
    cmp first.windup game/inside.windup
    sed -i s/fc3/fc4/ game/art/coin.pixels.json
    exits 0 windup cook game -o second.windup
    ! cmp -s first.windup second.windup || fail "an edit made no difference"
}

test_an_archive_looks_and_sounds_like_its_folder() {
    sampler
    exits 0 windup cook game -o game.windup
    local source scene
    for scene in flat solid; do
        for source in game game.windup; do
            exits 0 windup run $source --headless --ticks 20 --scene $scene.scene.json \
                --screenshot $source.png --wav $source.wav --dump $source.state
        done
        cmp game.png game.windup.png && cmp game.wav game.windup.wav && cmp game.state game.windup.state
    done
}

test_a_folders_tests_run_against_its_archive() {
    exits 0 windup new game --template platformer
    exits 0 windup cook game -o game.windup
    rm -r game/scenes game/art game/prefabs
    exits 0 windup test game --archive game.windup
    holds out "8 passed, 0 failed"
}

test_what_is_only_for_the_maker_stays_out_unless_the_game_names_it() {
    make_game
    local file
    for file in shot screenshots/title tests/wanted docs/cover docs/logo art/unused; do
        mkdir -p "game/$(dirname $file)" && cp "$SOURCE/tests/archives/game/art/tiles.png" game/$file.png
    done
    for file in tests/walk editor/brush tools/resize tools/shared art/icons.tool; do put game/$file.lua 'return {}'; done
    for file in README.md art/hero.blend state.json .windup/last.replay; do put game/$file '{}'; done
    put game/main.lua 'return require("tools.shared")'
    put game/logo.prefab.json '{"components": {"sprite": {"sheet": "docs/logo.png"}}}'
    exits 0 windup cook game -o game.windup
    same "$(own_files game.windup)" \
        "art/unused.png docs/logo.png game.json logo.prefab.json main.lua main.scene.json tools/shared.lua"
}

test_a_packs_files_go_in_with_its_former_names() {
    make_game '"packs": ["../cave"]'
    put game/main.scene.json '{"entities": ["rat.prefab.json"]}'
    put cave/renames.json '{"renames": [{"asset": "rat.prefab.json", "to": "bat.prefab.json"}]}'
    put game/renames.json '{"renames": []}'
    put cave/bat.prefab.json '{"name": "bat"}'
    put cave/tests/flies.lua 'return {}'
    exits 0 windup run game --headless --ticks 1 --dump folder.state
    exits 0 windup cook game -o game.windup
    rm -r cave game
    exits 0 windup run game.windup --headless --ticks 1 --dump archive.state
    holds archive.state '"bat"'
    cmp folder.state archive.state
    [[ $(own_files game.windup) != *flies* ]] || fail "the pack's tests went in"
}

test_nothing_gets_in_from_outside() {
    make_game && mkdir outside game/art
    cp "$SOURCE/tests/archives/game/art/tiles.png" outside/
    ln -s ../../outside/tiles.png game/art/link.png
    refuses "game/art/link.png: is a link that leads outside"
    rm game/art/link.png && ln -s ../outside game/linked
    put game/a.prefab.json '{"components": {"sprite": {"sheet": "linked/tiles.png"}}}'
    refuses "game/linked/tiles.png: is a link that leads outside"
    rm game/linked game/a.prefab.json
    sed 's|art/tiles|../outside/tiles|' "$SOURCE/tests/archives/game/flat.tmx" >game/flat.tmx
    refuses "outside/tiles.png: is used by a map or a model, but lies outside"
    make_game '"packs": ["../outside"]'
    exits 0 windup cook game -o game.windup
    rm -r outside
    exits 0 windup run game.windup --headless --ticks 1
}

test_a_game_that_fails_its_check_is_refused() {
    make_game
    put game/unused.prefab.json '{"components": {"helth": {}}}'
    refuses 'game/unused.prefab.json:1:17: "helth" is not a component'
    rm game/unused.prefab.json
    exits 1 windup cook game -o game/main.scene.json
    same "$(cat game/main.scene.json)" '{}'
    exits 2 windup cook game
}

test_errors_in_play_name_the_source_file() {
    make_game
    put game/main.scene.json '{"components": {"script": "lib/bad.lua"}}'
    put game/lib/bad.lua $'local bad = {}\nfunction bad:start() error("boom") end\nreturn bad'
    mkdir shelf
    exits 0 windup cook game -o shelf/game.windup
    exits 1 windup run shelf/game.windup --headless --ticks 2
    holds err "shelf/game.windup/lib/bad.lua:2"
    same "$(ls -A shelf)" game.windup
}

test_a_window_shares_the_folders_saves_and_writes_nothing_beside_the_archive() {
    make_game '"saves": {"id": "shared"}'
    put game/main.scene.json '{"rules": [{"on": "scene_started", "run": [{"do": "save"}]}]}'
    mkdir shelf
    exits 0 windup cook game -o shelf/game.windup
    export SDL_VIDEODRIVER=offscreen XDG_STATE_HOME=$PWD/.state
    exits 0 windup run shelf/game.windup --ticks 3
    same "$(ls -A shelf)" game.windup
    [ -n "$(ls .data/windup/shared)" ] || fail "there is no save where the folder's would be"
}

test_info_lists_the_index_and_finds_damage() {
    sampler
    exits 0 windup cook game -o game.windup
    exits 0 windup info game.windup
    same "$(jq -c '[.format, (.entries[] | select(.path | test("^(flat|yard.room)")).part)]' out)" \
        '[1,"document","map","document","lining","windows"]'
    head -c 2000 game.windup >short.windup
    exits 1 windup run short.windup --headless --ticks 1
    holds err "short.windup: is cut short"
    printf xxxx | dd of=game.windup bs=1 seek=60 conv=notrunc status=none
    exits 1 windup info game.windup
    holds err 'game.windup: what it holds of "art/coin.pixels.json" is damaged'
}

run_tests
