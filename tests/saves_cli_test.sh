#!/usr/bin/env bash
# Saves through the program: its options, `test`, `check` and `info`.
# shellcheck source=support/test.sh
source "$(dirname "$0")/support/test.sh" "$1"

test_the_games_own_tests_pass_under_paranoid() {
    cp -r "$SOURCE/tests/saves/game" game
    exits 0 windup test game --paranoid
}

test_a_walkthrough_that_restarts_records_as_a_replay() {
    cp -r "$SOURCE/tests/saves/game" game
    exits 0 windup test game --only "quit and continue" --record walk.replay
    holds walk.replay "answer restart"
    exits 0 windup run game --headless --replay walk.replay --paranoid --save-dir saves --dump -
    holds out '"runs": 3'
    [ ! -e saves ] || fail "a replay made the folder of saves"
}

# A game that counts its runs, saves and quits.
make_counter() {
    echo '{"scene": "a.scene.json"}' >game.json
    echo '{"rules": [{"on": "scene_started", "test": {"is": "not", "test": {"is": "flag", "name": "begun"}}, "run": [
        {"do": "if", "test": {"is": "has_save"}, "then": [{"do": "load"}], "else": [{"do": "send", "event": "loaded"}]}]},
        {"on": "loaded", "run": [{"do": "set_flag", "name": "begun"}, {"do": "count", "name": "runs"},
        {"do": "save"}, {"do": "quit"}]}]}' >a.scene.json
}

test_a_headless_run_saves_only_in_its_save_dir() {
    make_counter
    exits 0 windup run . --headless --ticks 100
    [ ! -e .data ] || fail "it touched the user's folder"
    exits 0 windup run . --headless --ticks 100 --save-dir saves
    exits 0 windup run . --headless --ticks 100 --save-dir saves --dump -
    holds out '"tick": 2,'
    holds saves/1.save.json '"runs": 2'
}

test_a_window_saves_in_the_users_folder() {
    make_counter
    SDL_VIDEODRIVER=offscreen SDL_AUDIODRIVER=dummy exits 0 windup run . --ticks 100
    holds .data/windup/windup/1.save.json '"runs": 1'
}

test_a_folder_that_cannot_be_made_is_reported() {
    make_counter
    touch file
    exits 0 windup run . --headless --ticks 100 --save-dir file/saves
    holds err "file/saves/1.save.json"
    holds err "cannot be written"
}

test_info_reads_a_save_and_notices_an_edit() {
    make_counter
    exits 0 windup run . --headless --ticks 100 --save-dir saves
    exits 0 windup info saves/1.save.json
    holds out '"kind": "save"'
    holds out '"scene": "a.scene.json"'
    sed -i 's/"runs": 1/"runs": 7/' saves/1.save.json
    exits 1 windup info saves/1.save.json
    holds err "does not match its checksum"
}

test_check_finds_ids_and_names_that_would_lose_data() {
    echo '{"scene": "a.scene.json"}' >game.json
    echo '{"entities": [{"components": {"persistent": ["despawned"]}},
        {"name": "chest", "components": {"persistent": ["blackboard"]}}]}' >a.scene.json
    exits 0 windup check .
    same "$(grep -c 'moving it would lose' err)" 1
    holds err 'a.scene.json:2:9: '
    echo '{"entities": [{"components": {"persistent": ["health.curent"]}}],
        "build": [{"do": "save", "slot": "../x"}]}' >a.scene.json
    exits 1 windup check .
    holds err 'did you mean "current"'
    holds err "cannot name a slot"
}

test_tiled_objects_keep_their_ids_when_moved_and_duplicates_are_found() {
    echo '{"scene": "a.scene.json"}' >game.json
    echo '{"map": "a.tmx", "rules": [{"on": "scene_started", "run": [{"do": "save"}]}]}' >a.scene.json
    echo '{"components": {"persistent": ["transform"]}}' >crate.prefab.json
    map() {
        echo "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'><objectgroup>
            <object id='7' type='crate' x='1' y='1'/><object id='$1' type='crate' x='5' y='1'/></objectgroup></map>" >a.tmx
    }
    map 8
    exits 0 windup run . --headless --ticks 1 --save-dir saves
    same "$(cat err)" ""
    holds saves/1.save.json '"8": {"transform": {"position": [5, 1'
    map 7
    exits 1 windup check .
    holds err 'two entities have the id "7"'
}

test_two_copies_that_are_killed_while_they_save_leave_a_whole_slot() {
    make_counter
    echo '{"rules": [{"on": "scene_started", "run": [{"do": "send", "event": "saved"}]},
        {"on": "saved", "run": [{"do": "count", "name": "runs"}, {"do": "set_flag", "name": "begun"},
        {"do": "save"}]}]}' >busy.scene.json
    local round copies
    for round in {1..20}; do
        copies=()
        rm -f saves/lock
        for _ in 1 2; do
            "$WINDUP" run . --scene busy.scene.json --headless --ticks 100000 --save-dir saves 2>>noise &
            copies+=($!)
        done
        for _ in {1..2000}; do
            [ -e saves/lock ] && [ -e saves/1.save.json.previous ] && break
            sleep 0.005
        done
        sleep "0.00$((round % 10))"
        kill -9 "${copies[@]}"
        wait "${copies[@]}" 2>/dev/null || true
        exits 0 windup run . --headless --ticks 100 --save-dir saves
        same "$(cat err noise)" ""
        if grep -q '"runs": 1,\?$' saves/1.save.json; then fail "round $round lost the save"; fi
    done
}

# migrating MODULE: a game at version 2.
migrating() {
    echo '{"scene": "a.scene.json", "saves": {"version": 2, "migrations": "m.lua"}}' >game.json
    echo "$1" >m.lua
}

test_check_finds_migrations_that_would_never_run() {
    make_counter
    migrating 'return { [2] = function() end, helper = 1 }'
    exits 0 windup check .
    same "$(cat err)" ""
    local case
    for case in '5|returns no table' '{ [2] = 5 }|is no function' '{ ["2"] = print }|without quotes' \
        '{ print }|from 2' '{ [3] = print }|raise "version"'; do
        migrating "return ${case%|*}"
        exits 1 windup check .
        holds err "${case#*|}"
    done
}

test_a_migration_that_returns_another_table_is_refused() {
    make_counter
    exits 0 windup run . --headless --ticks 100 --save-dir saves
    migrating 'return { [2] = function() return {} end }'
    exits 0 windup run . --headless --ticks 5 --save-dir saves
    holds err "m.lua: migration 2 returns another table"
    migrating 'return { [2] = function(save) return save end }'
    exits 0 windup run . --headless --ticks 100 --save-dir saves
    holds saves/1.save.json '"version": 2'
}

test_check_finds_slots_and_summaries_that_clash() {
    make_counter
    echo '{"scene": "a.scene.json", "saves": {"slots": ["1", "1"], "summary": ["time"]}}' >game.json
    exits 1 windup check .
    holds err '"1" is listed twice'
    holds err 'already has a "time"'
}

run_tests
