#!/usr/bin/env bash
# `windup do`: playlists, what is skipped, what is never lost, and each sort of step.
# shellcheck disable=SC2016 # messages hold backquotes, and a name a dollar
# shellcheck source=support/test.sh
source "$(dirname "$0")/support/test.sh"

make_game() {
    mkdir -p game/art
    echo '{"scene": "a.scene.json", "screen": [64, 64]}' >game/game.json
    echo '{}' >game/a.scene.json
    export WINDUP_BLENDER=$SOURCE/tests/support/stand_in_blender STARTS=$PWD/starts
    : >starts
}

# steps NAME JSON
steps() { echo "{\"format\": 1, \"steps\": [$2]}" >"game/$1.command.json"; }

# tool LUA [FIELDS]: as the command "t".
tool() {
    echo "$1" >game/t.tool.lua
    steps t "{\"do\": \"script\", \"source\": \"t.tool.lua\"${2:+, $2}}"
}

does() { exits 0 windup "do" game "$@"; }
fails() { exits 1 windup "do" game "$@"; }
started() { same "$(grep -c -x -- --background starts)" "$1"; }

test_commands_are_listed_and_found_by_name_or_path() {
    make_game
    echo '{"help": "All the art.", "steps": []}' >game/art/all.command.json
    does
    grep -qE '^all +All the art.$' out
    grep -qE '^convert ' out
    does all
    does art/all.command.json
    does game/art/all.command.json
    exits 2 windup "do" game split
    holds err "needs fields"
    steps all ""
    does
    grep -q '^art/all.command.json' out
}

test_a_playlist_runs_in_order_and_later_steps_see_earlier_files() {
    make_game
    tool 'tool.write_json("set.model.json", { nodes = {
        wall = { pivot = { 9, 0, 0 }, shapes = { { box = { 4, 3, 1 }, at = { 9, 1.5, 0 } } } },
        pot = { shapes = { { box = { 0.5, 0.5, 0.5 }, at = { 0, 0.25, 0 } } } } } })'
    steps all '{"do": "run", "command": "t.command.json"}, {"do": "split", "source": "set.model.json"},
        {"do": "check", "strict": true}'
    does all --dry-run
    holds out "Would split set.model.json into set.kit.json"
    same "$(find game -name 'set.*' -o -name '.*')" ""
    does all
    holds err "[2/3] split set.model.json"
    holds game/set.kit.json '"wall": {"model": "set.model.json", "node": "wall", "cells": [2, 1, 1]}'
    holds game/set.kit.json '"pot": {"model": "set.model.json", "node": "pot", "free": true}'
    echo '-- more' >>game/t.tool.lua
    does all --dry-run
    holds out "(t.tool.lua has changed)"
    holds out "(if set.model.json changes)"
    does all
    holds err "set.kit.json: up to date"
}

test_what_is_made_stays_up_to_date_when_it_is_moved() {
    make_game
    echo one >game/art/a.blend
    echo '{"nodes": {"a": {"shapes": [{"box": [1, 1, 1]}]}}}' >game/art/set.model.json
    steps all '{"do": "convert", "source": "art"}, {"do": "split", "source": "art/set.model.json", "to": "a.kit.json"}'
    does all
    exits 0 windup mv game art "new art"
    exits 0 windup mv game all.command.json every.command.json
    holds game/a.kit.json "new art/set.model.json"
    does every
    holds err "convert new art/a.blend to new art/a.glb: up to date"
    same "$(grep -c warning err)" 0
    echo two >"game/new art/a.blend"
    exits 0 windup check game
    holds err 'windup do game every'
}

test_a_cycle_and_a_failure_stop_a_playlist() {
    make_game
    tool 'tool.write("late.txt", "x")'
    steps a '{"do": "run", "command": "t.command.json"}, {"do": "run", "command": "b.command.json"}'
    steps b '{"do": "run", "command": "a.command.json"}'
    fails a
    holds err "cycle: a.command.json -> b.command.json -> a.command.json"
    steps b '{"do": "split", "source": "no.glb"}, {"do": "run", "command": "t.command.json"}'
    fails b
    holds err 'game/b.command.json:1:25: there is no file "no.glb"'
    [ ! -e game/late.txt ]
}

test_steps_are_in_the_reference() {
    make_game
    exits 0 windup describe game
    holds game/.windup/reference.md "### convert"
}

test_mistakes_in_a_command_are_placed() {
    make_game
    steps a '{"do": "covert"}, {"do": "music", "source": "../x.wav"}, {"do": "convert", "source": "a.obj", "to": "a.png"}'
    exits 1 windup check game
    holds err 'did you mean "convert"?'
    holds err '"../x.wav" is outside the game'
    holds err 'end its name with .glb'
}

test_content_and_not_time_decides_what_is_converted() {
    make_game
    echo one >game/art/a.blend
    does convert
    touch -d tomorrow game/art/a.blend
    rm -r game/.windup
    mv game elsewhere && cp -r elsewhere game
    does convert
    holds out "0 done, 1 up to date"
    started 1
    cp -p game/art/a.blend stamp && echo two >game/art/a.blend && touch -r stamp game/art/a.blend
    does convert
    echo linked >wood.png
    does convert
    holds err "../wood.png has changed"
    rm game/art/a.glb
    does convert
    steps a '{"do": "convert", "source": "art/a.blend", "scale": 2}'
    does a --dry-run
    does a
    holds err "its settings have changed"
    does convert
    holds err 'left to the command "a"'
    does a --force
    started 6
}

test_the_users_files_are_never_lost() {
    make_game
    echo one >game/art/a.blend
    echo mine >game/art/a.glb
    fails convert
    holds err "was not made by a command"
    started 0
    does convert --force
    same "$(cat "$(sed -n 's/.*what was there is now //p' out)")" mine
    echo edited >game/art/a.glb
    does convert
    holds err "is left so"
    echo two >game/art/a.blend
    fails convert
    holds err "was edited after a command made it"
    holds game/art/a.glb edited
    echo '<<<<<<< HEAD' >game/.made.json
    fails convert
    holds err ".made.json:1:1: this record"
}

test_odd_names_reach_blender_as_names() {
    make_game
    local name='--python a "b'"'"' $(touch hit); é.obj'
    echo one >"game/$name"
    (cd game && exits 0 windup "do" . convert)
    sed '1,/^--$/d' starts | head -n 1 | grep -qxF "$(pwd -P)/game/$name"
    sed '/^--$/q' starts | grep -qx -- --disable-autoexec
    [ -f "game/${name%.obj}.glb" ]
    [ ! -e game/hit ]
}

test_blenders_failures_and_absence_are_explained() {
    make_game
    echo crash >game/a.fbx
    echo silent >game/b.dae
    echo damaged >game/c.blend
    echo one | tee game/d.blend game/e.obj >game/e.fbx
    fails convert
    holds err "game/a.fbx: Blender crashed"
    holds err "no module named bpy"
    holds err "game/c.blend: Blender cannot read this"
    holds err "would both become e.glb"
    same "$(echo game/*.glb)" game/d.glb
    WINDUP_BLENDER='' PATH=$PWD "$WINDUP" "do" game convert >out 2>err && fail "it passed"
    holds err "apt install blender python3-numpy"
}

test_only_a_command_starts_blender_or_a_script_and_the_rest_say_which() {
    make_game
    tool 'print("ran") tool.write("ran.txt", "")'
    echo one >game/art/a.blend
    echo '{"entities": [{"components": {"model": "art/a.blend"}}]}' >game/a.scene.json
    exits 1 windup check game
    holds err 'run `windup do game convert`, and name "art/a.glb" instead'
    sed -i s/a.blend/a.glb/ game/a.scene.json
    steps models '{"do": "convert", "source": "art/a.blend"}'
    exits 1 windup check game
    holds err '"art/a.glb" has not been made yet; run `windup do game models`'
    windup run game --headless --ticks 1 2>err || true
    holds err "has not been made yet"
    exits 1 windup view game/art/a.blend --screenshot a.png
    started 0
    does models
    echo two >game/art/a.blend
    for looking in "check game" "run game --headless --ticks 1"; do
        # shellcheck disable=SC2086 # the words are meant to part
        exits 0 windup $looking
        holds err 'art/a.blend has changed since this was made of it; run `windup do game models`'
    done
    started 1
    [ ! -e game/ran.txt ]
    steps models '{"do": "check"}'
    does models
    exits 0 windup check game
    same "$(cat err)" ""
}

test_commands_work_while_the_game_cannot_start() {
    make_game
    mkdir game/types
    echo 'define.component {' >game/types/broken.lua
    echo '{"scene": ' >game/game.json
    echo one >game/art/a.blend
    echo '{"size": 8}' >game/hall.cubemap.json
    echo '{"nodes": {"a": {"shapes": [{"box": [1, 1, 1]}]}}}' >game/a.model.json
    tool 'tool.write("a.txt", "a")'
    steps all '{"do": "convert"}, {"do": "cubemaps"}, {"do": "split", "source": "a.model.json"},
        {"do": "run", "command": "t.command.json"}'
    does all
    holds out "4 done"
    fails check
}

test_one_command_runs_at_a_time_and_a_killed_one_leaves_no_harm() {
    make_game
    echo slow >game/art/a.blend
    "$WINDUP" "do" game convert >/dev/null 2>&1 &
    until [ -s starts.id ]; do sleep 0.01; done
    local status=0
    windup "do" game cubemaps 2>busy || status=$?
    kill $! "$(cat starts.id)"
    wait
    same $status 1
    holds busy "another command is running"
    echo one >game/art/a.blend
    does convert
    same "$(ls game/.windup/making)" ""
}

test_a_merged_assembly_keeps_its_triangles_boxes_and_ramps() {
    make_game
    echo '{"extends": "stock/3d/starter.kit.json", "pieces": {"nook": {"pieces": ["floor", "wall",
        {"piece": "floor", "at": [2, 0, 0]}, {"piece": "ramp", "at": [2, 0, 0], "turn": 90}]}}}' >game/a.kit.json
    steps m '{"do": "merge", "source": "a.kit.json", "piece": "nook", "to": "out/nook.glb"}'
    does m
    same "$(grep -c warning err)" 0
    echo '{"pieces": {"nook": {"model": "out/nook.glb", "free": true}}}' >game/b.kit.json
    windup info game/b.kit.json >merged
    windup info game/a.kit.json >parts
    same "$(jq .pieces.nook.triangles merged)" \
        "$(jq '.pieces | 2 * .floor.triangles + .wall.triangles + .ramp.triangles' parts)"
    holds merged '{"from": [-1, -0.25, -1], "to": [3, 0, 1]}'
    holds merged '{"from": [1, 0, -1], "to": [3, 1.5, 1], "ramp": "rises_left"}'
    echo '{"pieces": {"ice": {"model": "out/nook.glb", "free": true, "boxes": [{"from": [0, 0, 0], "to": [1, 1, 1], "material": "ice"}]},
        "nook": {"pieces": ["ice"]}}}' >game/c.kit.json
    steps m '{"do": "merge", "source": "c.kit.json", "piece": "nook", "to": "out/rink.glb"}'
    does m
    holds err "or of a material, and this has 1"
}

test_the_archive_is_cooked_when_the_game_has_changed_and_holds_no_tools() {
    make_game
    tool 'tool.write_json("b.scene.json", {})'
    steps all '{"do": "run", "command": "t.command.json"}, {"do": "cook"}'
    does all
    exits 0 windup run game/build/game.windup --headless --ticks 1 --scene b.scene.json
    same "$(cat err)" ""
    windup info game/build/game.windup >listed
    holds listed b.scene.json
    same "$(grep -cE 'tool.lua|command.json' listed)" 0
    does all
    holds out "0 done, 2 up to date"
    cp game/build/game.windup first
    echo '{"entities": 3}' >game/a.scene.json
    fails all
    cmp first game/build/game.windup
}

test_music_is_rendered_as_the_viewer_does() {
    make_game
    echo '{"decay": 0.1}' >game/beep.synth.json
    steps m '{"do": "music", "source": "beep.synth.json"}'
    does m
    windup view game/beep.synth.json --wav viewed.wav
    cmp viewed.wav game/beep.wav
}

test_a_script_lists_reads_and_writes_and_depends_on_all_that() {
    make_game
    convert -size 2x1 xc:red game/art/a.png
    echo 'return { gap = 1 }' >game/lib.lua
    tool 'local sheet, names = tool.new_picture(tool.with.width, 1), tool.list()
        for i, path in ipairs(tool.files("art", ".png")) do
          sheet:paste(tool.read_picture(path), (i - 1) * (2 + require("lib").gap), 0)
          names[i] = path
        end
        sheet:set(2, 0, 0, 255, 0)
        tool.write_picture("out/all.png", sheet)
        tool.write_json("out/all.json", { names = names, none = tool.null })
        print(tool.read_picture("out/all.png"):get(1, 0))' '"with": {"width": 4}'
    does t
    holds err $'255\t0\t0\t255'
    echo other >game/art/notes.txt
    does t
    holds out "1 up to date"
    convert -size 2x1 xc:blue game/art/b.png
    does t
    same "$(convert game/out/all.png -depth 8 rgb:- | od -An -tx1 | tr -d ' ')" ff0000ff000000ff000000ff
    same "$(jq -c . game/out/all.json)" '{"names":["art/a.png","art/b.png"],"none":null}'
    echo 'return { gap = 0 }' >game/lib.lua
    does t
    holds err "lib.lua has changed"
}

test_a_script_edits_only_what_its_step_allows_and_keeps_the_layout() {
    make_game
    local edit='local game = tool.read_json("game.json") game.screen[1] = 80 tool.write_json("game.json", game)'
    tool "tool.write('new.txt', '') $edit"
    fails t
    [ ! -e game/new.txt ]
    tool "$edit" '"may_edit": ["game.json"]'
    does t
    holds out "what was there is now"
    same "$(cat game/game.json)" '{"scene": "a.scene.json", "screen": [80, 64]}'
    does t
    holds out "1 up to date"
}

test_a_script_stays_in_the_game_and_writes_nothing_if_it_fails() {
    make_game
    mkdir outside && echo text >outside/a.txt && ln -s ../outside game/link
    local call
    for call in 'read("../outside/a.txt")' "read('$PWD/outside/a.txt')" 'files("..")' 'read("link/a.txt")' \
        'write("link/b.txt", "")' 'write("art/../../b.txt", "")' 'write(".git/config", "")' \
        'new_picture(1, 1):get(1, 0)' 'new_picture(1 << 40, 1 << 40)' 'read_picture("game.json")' \
        'read_json("t.tool.lua")' 'write("a", io.read())'; do
        tool "tool.write('first.txt', '') tool.$call"
        fails t
        holds err "game/t.tool.lua:1:"
    done
    same "$(find . -name b.txt -o -name first.txt -o -name config)" ""
}

run_tests
