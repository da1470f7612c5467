#!/usr/bin/env bash
# Former names in files, saves and replays, and `windup migrate`.
# shellcheck source=support/test.sh
source "$(dirname "$0")/support/test.sh" "$1"

put() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "$2" >"$1"
}

hash_of() { grep -o '"hash": "[0-9a-f]*"' "$1"; }

# same_state BEFORE AFTER SED_SCRIPT: the dumps agree, once the script has renamed the first.
same_state() {
    sed -E "$3" "$1" >expected.json
    python3 -c 'import json, sys; sys.exit(json.load(open(sys.argv[1])) != json.load(open(sys.argv[2])))' \
        expected.json "$2" || fail "the states differ: $(diff expected.json "$2" | head -c 2000)"
}

# It makes progress in its first scene, leaves for another and saves there. A later run loads that,
# and comes back.
make_game() {
    put game/game.json '{"scene": "levels/yard.scene.json", "saves": {"summary": ["coins"], "profile": ["best"]},
      "components": {"blackboard": {"coins": 0}, "inventory": {}, "purse": {}},
      "rules": [{"on": "item_gained", "detail": "key", "test": {"is": "compare", "value": {"event": "detail"}, "equals": "key"},
        "run": [{"do": "count", "name": "keys_found"}]}]}'
    put game/types/purse.lua 'define.component { name = "purse", fields = {
      { name = "gold", type = "number", persistent = true } } }'
    put game/items/key.item.json '{}'
    put game/items/lamp.item.json '{}'
    put game/things/coin.prefab.json '{"components": {"persistent": ["despawned"], "blackboard": {"taken": true}},
      "rules": [{"on": "played", "run": [{"do": "despawn"}]}]}'
    put game/things/chest.prefab.json '{"components": {"persistent": ["blackboard"], "purse": {}, "inventory": {},
      "blackboard": {"lid": 0, "opens": "lid", "mood": "calm"}}, "rules": [{"on": "played", "run": [
      {"do": "count", "name": "lid", "target": "self"}, {"do": "set", "field": "purse.gold", "to": 7}]}]}'
    put game/levels/cave.scene.json '{"build": [{"do": "if", "test": {"is": "has_save"},
      "then": [{"do": "go_to_scene", "scene": "levels/yard.scene.json"}], "else": [{"do": "save"}]}]}'
    put game/levels/yard.scene.json '{"entities": [{"prefab": "things/coin.prefab.json"},
      {"prefab": "things/chest.prefab.json", "id": "chest"}],
      "build": [{"do": "spawn", "prefab": "things/chest.prefab.json", "name": "built"}],
      "rules": [{"on": "scene_started", "test": {"is": "counter", "name": "coins", "at_most": 0}, "run": [
        {"do": "if", "test": {"is": "has_save"}, "then": [{"do": "load"}], "else": [
          {"do": "spawn", "prefab": "things/chest.prefab.json", "name": "dropped"},
          {"do": "send", "event": "played", "target": "coin@0,0"}, {"do": "send", "event": "played", "target": "chest"},
          {"do": "send", "event": "played", "target": "built"}, {"do": "send", "event": "played", "target": "dropped"},
          {"do": "count", "name": "coins", "by": 3}, {"do": "count", "name": "best", "by": 9},
          {"do": "give", "item": "key"}, {"do": "give", "item": "lamp"}, {"do": "set", "field": "purse.gold", "to": 5, "target": "game"},
          {"do": "remember", "name": "home", "target": "game", "value": "levels/yard.scene.json"},
          {"do": "wait", "seconds": 0.05}, {"do": "go_to_scene", "scene": "levels/cave.scene.json"}]}]}]}'
}

# Leaves a save, recordings of making it and of loading it, and the state that it loads to.
play_before() {
    exits 0 windup run game --headless --ticks 70 --save-dir saves --record first.replay
    exits 0 windup run game --headless --ticks 30 --save-dir saves --record second.replay --dump before.json
    holds before.json '"dropped"'
    holds second.replay "stored 1.save.json"
}

still_plays() {
    exits 0 windup run game --headless --replay first.replay
    exits 0 windup run game --headless --replay second.replay
    exits 0 windup run game --headless --ticks 30 --save-dir saves --dump after.json
    same "$(cat err)" ""
}

test_former_names_go_on_working_until_migrate_rewrites_them() {
    make_game
    play_before
    mv game/things game/props
    mv game/props/coin.prefab.json game/props/penny.prefab.json
    mv game/levels/yard.scene.json game/levels/court.scene.json
    mv game/items/key.item.json game/items/zkey.item.json
    sed -i 's/name = "purse"/name = "wallet", formerly = { "purse", "bag" }/
        s/name = "gold"/name = "cash", formerly = { "gold", "money" }/' game/types/purse.lua
    put game/renames.json '{"renames": [{"folder": "things", "to": "props"},
      {"asset": "props/coin.prefab.json", "to": "props/penny.prefab.json"},
      {"asset": "levels/yard.scene.json", "to": "levels/court.scene.json"},
      {"asset": "items/key.item.json", "to": "items/zkey.item.json"},
      {"flag": "lid", "to": "top"}, {"flag": "top", "to": "zlid"}, {"flag": "best", "to": "record"}]}'
    local script='s/"purse"/"wallet"/g; s/"gold"/"cash"/g; s/yard.scene/court.scene/g; s/"key"/"zkey"/
        s/"prefab": "things/"prefab": "props/g; s/"lid":/"zlid":/g; s/"best"/"record"/'
    still_plays
    same "$(hash_of after.json)" "$(hash_of before.json)"
    same_state before.json after.json "$script"
    exits 0 windup check game
    holds err 'chest.prefab.json:2:23: warning: "lid" is now called "zlid"; run'

    cp -r game untouched
    exits 0 windup migrate game --dry-run
    holds out "things/coin.prefab.json -> props/penny.prefab.json"
    diff -r game untouched
    exits 0 windup migrate game
    holds err '"lid" would be "zlid" now, but it may be something else'
    sed -E 's/"purse/"wallet/; s/gold/cash/; s/"lid"(:|, "target)/"zlid"\1/' untouched/props/chest.prefab.json |
        diff - game/props/chest.prefab.json
    exits 0 windup check game
    ! grep "is now called" err || fail "a former name is left"
    still_plays
    same "$(hash_of after.json)" "$(hash_of before.json)"
}

test_names_may_be_swapped_given_back_and_taken_by_newcomers() {
    make_game
    play_before
    exits 0 windup mv game levels/yard.scene.json levels/spare.scene.json
    exits 0 windup mv game levels/cave.scene.json levels/yard.scene.json
    exits 0 windup mv game levels/spare.scene.json levels/cave.scene.json
    exits 0 windup mv game things/chest.prefab.json things/box.prefab.json
    put game/things/chest.prefab.json '{}'
    exits 0 windup migrate game --flag coins=cash --flag best=record
    exits 0 windup migrate game --flag cash=coins
    exits 0 windup migrate game --flag lid=best
    still_plays
    same "$(hash_of after.json)" "$(hash_of before.json)"
    holds after.json '"record": 9'
    holds after.json '"best": 1'

    # A save from after all that is not renamed a second time.
    rm -r saves
    play_before
    same "$(hash_of before.json)" "$(hash_of after.json)"
}

test_a_new_flag_may_take_a_former_name() {
    make_game
    play_before
    exits 0 windup migrate game --flag coins=cash
    sed -i 's/"cash": 0/"cash": 0, "coins": 40/' game/game.json
    exits 1 windup migrate game
    holds err "one thing under two of its names"
    sed -i 's/"to": "cash"}/&, {"new_flag": "coins"}/' game/renames.json
    exits 0 windup run game --headless --ticks 30 --save-dir saves --dump after.json
    holds after.json '"cash": 3'
    holds after.json '"coins": 40'
}

test_lua_and_an_old_migration_go_by_former_names() {
    cp -r "$SOURCE/tests/saves/game" game
    put game/renames.json '{"renames": [{"flag": "coins", "to": "cash"}, {"flag": "gold", "to": "loot"},
      {"folder": "scripts", "to": "code"}, {"folder": "tests/routes", "to": "tests/parts"},
      {"asset": "bomb.prefab.json", "to": "mine.prefab.json"}]}'
    put game/tests/parts/nap.lua 'return function() expect(game) end'
    put game/tests/nap.lua 'test("and a save in a dream", require("tests.routes.nap"))'
    mv game/scripts game/code
    mv game/bomb.prefab.json game/mine.prefab.json
    sed -i 's/name = "lantern"/name = "beacon"/; s/"torch"/{ "torch", "lantern" }/' game/types/lantern.lua
    exits 0 windup test game --only "and a save in"
    put old.replay 'stored 1.save.json {"scene": "court.scene.json", "game": {"blackboard": {"pennies": 700}}}
1 load
2'
    exits 0 windup run game --headless --replay old.replay --dump -
    holds out '"cash": 7'
    exits 0 windup migrate game
    holds game/tests/persistent.lua 'chest.blackboard.loot, chest.blackboard.mood = 0, "cross"'
    holds game/types/lantern.lua 'require("code.tally")'
    holds err 'migrations.lua:4:12: warning: "coins" would be "cash"'
    exits 0 windup test game --only "and a save in"
}

test_the_tables_that_lua_is_given_go_by_former_names() {
    put game/game.json '{"scene": "a.scene.json"}'
    put game/a.scene.json '{"build": [{"do": "spend", "sum": 2}]}'
    put game/magic/fire.spell.json '{"cost": 4}'
    put game/renames.json '{"renames": [{"folder": "spells", "to": "magic"}]}'
    put game/types/a.lua 'define.asset { name = "spell", fields = { { name = "mana", formerly = "cost", type = "number" } } }
define.action { name = "spend", fields = { { name = "price", formerly = "sum", type = "number" } },
  run = function(_, args) print(args.sum + assets.read("spel" .. "ls/fire.spell.json").cost, args.other) end }'
    exits 0 windup run game --headless --ticks 1
    cat out err >both
    holds both '6 nil'
    exits 0 windup migrate game
    holds err 'a.lua:3:88: warning: "cost" would be "mana"'
    exits 0 windup check game
    holds err 'every entity has "spend" already in Lua'
}

test_a_maps_classes_and_properties_are_followed_and_rewritten() {
    put game.json '{"scene": "a.scene.json"}'
    put a.scene.json '{"map": "a.tmx"}'
    put types/a.lua 'define.component { name = "fuse", fields = { { name = "left", type = "number", formerly = "time" } } }'
    put mine.prefab.json '{"components": {"fuse": {}, "blackboard": {"armed": false}}}'
    put renames.json '{"renames": [{"asset": "bomb.prefab.json", "to": "mine.prefab.json"}, {"flag": "live", "to": "armed"}]}'
    printf '<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">\r
<objectgroup name="things"><object id="1" type="bomb" x="0" y="0"><properties>\r
<property name="time" type="float" value="4"/><property name="live" type="bool" value="true"/>\r
</properties></object></objectgroup></map>\r\n' >a.tmx
    exits 0 windup run . --headless --ticks 1 --dump -
    holds out '"left": 4'
    holds out '"armed": true'
    sed 's/bomb/mine/; s/"time"/"left"/; s/live/armed/' a.tmx >expected
    exits 0 windup migrate .
    cmp expected a.tmx
}

test_a_flag_that_a_pack_uses_is_renamed_for_all_its_games() {
    put pack/door.prefab.json '{"build": [{"do": "count", "name": "doors"}]}'
    for game in one two three; do
        put $game/game.json '{"scene": "a.scene.json", "packs": ["../pack"], "components": {"blackboard": {"doors": 4}}}'
        put $game/a.scene.json '{"entities": ["door.prefab.json"]}'
    done
    put three/renames.json '{"renames": [{"flag": "this", "to": "that"}]}'
    exits 0 windup run three --headless --ticks 1 --record three.replay
    exits 0 windup migrate one --with two --flag doors=gates
    holds pack/renames.json '{"flag": "doors", "to": "gates"}'
    holds two/game.json '"gates": 4'
    [ ! -e one/renames.json ] || fail "the game has a list of its own"
    exits 0 windup run three --headless --replay three.replay --dump -
    holds out '"gates": 5'
    exits 0 windup cook three -o three.windup
    exits 0 windup run three.windup --headless --replay three.replay --dump -
    holds out '"gates": 5'
}

test_bad_renames_are_refused_and_change_nothing() {
    make_game
    cp -r game untouched
    local flag
    for flag in "coin=cash:did you mean \"coins\"" "coins=best:there is a flag \"best\" already" \
        "coins=calm:has the text" "coins=end:cannot name a flag" "coins=count:Windup has a value"; do
        exits 1 windup migrate game --flag "${flag%%:*}"
        holds err "${flag#*:}"
    done
    exits 2 windup migrate game --flag coins
    diff -r game untouched
    put game/renames.json '{"renames": [{"asset": "../a.png", "to": "b.png"}, {"flag": "a"}]}'
    exits 1 windup migrate game
    holds err 'renames.json:1:24: "../a.png" is no plain path'
    holds err 'renames.json:1:52: this gives no new name'
}

# Belfry declares no types, so the copy is given one. A run with no save makes some progress and
# saves it; any other loads that.
add_progress_to_belfry() {
    put game/types/tally.lua 'define.component { name = "tally", fields = { { name = "steps", type = "number" } } }
define.action { name = "make_progress", run = function()
  for thing in world.each("persistent", "blackboard") do
    if thing.blackboard.open == false then thing.blackboard.open = true end
  end
  game:give("small_key")
  game:set_flag("told_to_dress")
  game.tally.steps = 12
end }'
    sed -i 's/^    "theme": /    "tally": {"steps": 1},\n&/' game/game.json
    put game/scenes/probe.scene.json '{"build": [{"do": "if", "test": {"is": "has_save"}, "then": [{"do": "load"}],
      "else": [{"do": "set_flag", "name": "probing"}, {"do": "go_to_scene", "scene": "scenes/tower.scene.json"}]}]}'
    sed -i 's/^  "rules": \[/&{"on": "room_entered", "test": {"is": "flag", "name": "probing"}, "run": [\
      {"do": "set_flag", "name": "probing", "to": false}, {"do": "make_progress"}, {"do": "save"}]},/' game/game.json
    put game/tests/walk_in.lua 'test("walk in", { limit = 9000 }, function() require("tests.routes.hub").start() end)'
}

test_belfry_outlives_renaming_a_prefab_a_folder_a_flag_and_a_field() {
    cp -r "$SOURCE/games/belfry" game
    add_progress_to_belfry
    local probe=(run game --headless --scene scenes/probe.scene.json --ticks 20 --save-dir saves)
    exits 0 windup "${probe[@]}"
    holds saves/1.save.json '"open": true'
    exits 0 windup "${probe[@]}" --dump before.json
    exits 0 windup test game --only walk_in --record before.replay

    exits 0 windup mv game prefabs/hero.prefab.json prefabs/tansy.prefab.json
    exits 0 windup mv game scenes places
    sed -i 's/name = "steps"/name = "paces", formerly = "steps"/' game/types/tally.lua
    exits 0 windup migrate game --flag open=ajar
    holds game/game.json '"tally": {"paces": 1}'

    exits 0 windup "${probe[@]}" --dump after.json
    same "$(cat err)" ""
    same_state before.json after.json 's/"scenes\//"places\//g; s/hero\.prefab/tansy.prefab/g; s/"steps"/"paces"/
        s/"open":/"ajar":/g; s/("name": |\$)("?)open"/\1\2ajar"/g; s/blackboard\.open/blackboard.ajar/g'
    holds after.json '"paces": 12'
    exits 0 windup run game --headless --replay before.replay
    exits 0 windup test game --only walkthrough
}

run_tests
