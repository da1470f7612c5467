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

run_tests
