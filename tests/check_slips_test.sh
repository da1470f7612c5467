#!/usr/bin/env bash
# Slips that would do nothing, in silence, were it not for `check`.
# shellcheck source=support/test.sh
source "$(dirname "$0")/support/test.sh"

# game SCENE [MORE OF GAME.JSON]
game() {
    echo "{\"scene\": \"a.scene.json\"${2:+, $2}}" >game.json
    echo "$1" >a.scene.json
}
entity() { game "{\"entities\": [{\"components\": {$1}}]}" "${2:-}"; }
item() { mkdir -p items && echo "$2" >"items/$1.item.json"; }

warns() {
    windup check . >out 2>&1 || fail "$(cat out)"
    holds out "$1"
}
is_clean() {
    exits 0 windup check .
    same "$(cat err)" ""
}

test_a_script_names_a_file_that_is_gone() {
    game '{}'
    mkdir foes && echo '{}' >foes/bat.prefab.json
    echo 'return function() world.spawn("foes/bats.prefab.json") end' >a.lua
    warns 'a.lua:1:31: warning: there is no file "foes/bats.prefab.json"; did you mean "foes/bat.prefab.json"'
    cat >a.lua <<'LUA'
return function(x)
  local old = x == "foes/a.prefab.json" or "foes/b.prefab.json" ~= x or x ~= "foes/c.prefab.json"
  return old, x .. "/d.prefab.json", ("foes/%s.prefab.json"):format(x), "foes/bat.prefab.json"
end
LUA
    is_clean
}

test_a_table_of_a_wave_that_spawns_nothing() {
    game '{"components": {"spawner": "a.waves.json"}}'
    echo '{"waves": [{"groups": [{"table": "a.table.json"}]}]}' >a.waves.json
    echo '{"entries": {"rat": 3}}' >a.table.json
    warns 'a.waves.json:1:34: warning: a.table.json would spawn nothing'
    echo '{}' >rat.prefab.json
    echo '{"entries": {"none": 1, "rat": {"prefab": "rat.prefab.json"}}}' >a.table.json
    is_clean
}

test_the_check_of_a_games_own_asset() {
    game '{}'
    mkdir types
    cat >types/spell.lua <<'END'
define.asset {
  name = "spell",
  fields = {
    { name = "cost", type = "number", default = 1 },
    { name = "element", type = "choice", choices = { "fire", "ice" } },
    { name = "look", type = "asset", kind = "prefab" },
    { name = "parts", type = "record", list = true, fields = { { name = "at", type = "vector" } } },
  },
  check = function(spell, report)
    if spell.element == "ice" and spell.cost < 2 then report("element", "ice is dearer") end
    if spell.look then report("lok", "no") end
    if spell.parts[1] and spell.parts[1].at[2] > 3 then report("parts", "too high") end
  end,
}
END
    echo '{"parts": [{}]}' >a.spell.json
    is_clean
    echo '{"element": "ice", "parts": [{"at": [0, 4]}]}' >a.spell.json
    exits 1 windup check .
    holds err "a.spell.json:1:13: ice is dearer"
    holds err "a.spell.json:1:29: too high"
    echo '{}' >a.prefab.json
    echo '{"look": "a.prefab.json"}' >a.spell.json
    exits 1 windup check .
    holds err 'types/spell.lua:11:'
    holds err 'spell has no field "lok"'
}

test_where_keys() {
    item gem '{"values": {"price": 3}}'
    entity '"list": {"from": "inventory", "where": {"equiped": true}}'
    warns 'did you mean "equipped"'
    game '{"build": [{"do": "if", "test": {"is": "has_rows", "listing": "quests", "where": {"actve": true}}}]}'
    warns 'did you mean "active"'
    entity '"list": {"rows": [{"kind": 1}], "where": {"knd": 1}}'
    warns 'did you mean "kind"'
    entity '"list": {"from": "inventory", "where": {"equipped": true, "price": 3, "key": "gem"}}'
    is_clean
    entity '"list": {"from": "saves", "where": {"place": "x"}}' \
        '"saves": {"summary": ["place"]}, "components": {"blackboard": {"place": "x"}}'
    is_clean
}

test_item_slots() {
    game '{}' '"components": {"inventory": {"slots": ["hand"]}}'
    item sword '{"slot": "hand"}'
    is_clean
    item axe '{"slot": "hnad"}'
    warns 'axe.item.json:1:10: '
    holds out 'did you mean "hand"'
}

test_items_that_cannot_be_equipped_or_used() {
    item coin '{}'
    item wand '{"slot": "hand", "use": [{"do": "despawn"}]}'
    game '{"build": [{"do": "equip", "item": "wand"}, {"do": "use", "item": "wand"}]}'
    is_clean
    game '{"build": [{"do": "equip", "item": "coin"}, {"do": "use", "item": "coin"}]}'
    warns '"coin" cannot be equipped'
    holds out '"coin" cannot be used'
    game '{}'
    echo 'game:equip("coin")' >a.lua
    warns '"coin" cannot be equipped'
}

test_an_empty_chooser() {
    entity '"chooser": {"text": "Pace"}'
    warns "nothing to choose"
}

test_two_shaders_on_one_entity() {
    mkdir shaders
    echo 'vec4 effect() { return picture(here); }' | tee shaders/a.glsl >shaders/b.glsl
    entity '"a": {}, "b": {}'
    warns "only one shader"
    entity '"a": {}, "b": {"enabled": false}'
    windup check . >out 2>&1
    same "$(grep -c "only one shader" out)" 0
}

test_a_scheme() {
    local palettes='"palettes": {"slots": ["#000", "#fff"], "schemes": {"dusk": ["#001", "#ffe"]}}'
    game '{}' "\"components\": {$palettes, \"blackboard\": {\"scheme\": \"dusk\"}}"
    is_clean
    game '{}' "\"components\": {$palettes, \"blackboard\": {\"scheme\": \"dsuk\"}}"
    warns 'did you mean "dusk"'
}

test_a_platformer_that_cannot_fall() {
    local hero='"entities": [{"name": "hero", "components": {"platformer": {}}}]'
    game "{$hero}"
    is_clean
    for gravity in '[0, 0]' '[0, -500]'; do
        game "{$hero, \"components\": {\"environment\": {\"gravity\": $gravity}}}"
        warns '"hero" is a platformer'
    done
}

run_tests
