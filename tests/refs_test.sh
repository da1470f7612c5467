#!/usr/bin/env bash
# `windup refs` and `windup mv`.
# shellcheck source=support/test.sh
. "$(dirname "$0")/support/test.sh"

put() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "$2" >"$1"
}

make_game() {
    put game/game.json '{"scene": "first.scene.json", "components": {"inventory": {"items": {"coin": 1}}}}'
    put game/first.scene.json '{"entities": [
  {"prefab": "prefabs/hero.prefab.json", "note": "as in prefabs/hero.prefab.json"}
]}'
    put game/prefabs/hero.prefab.json '{"name": "coin", "components": {"health": {"max": 2}, "ripple": {},
  "script": {"module": "scripts/hero.lua"}, "text": {"text": "{count:coin} coins"},
  "blackboard": {"pays": "coin", "drops": "loot/gem.prefab.json"}},
  "build": [{"do": "give", "item": "coin"}, {"do": "set_flag", "name": "born"}]}'
    put game/loot/gem.prefab.json '{}'
    put game/foes/bat.prefab.json '{}'
    put game/old/one.prefab.json '{"extends": "old/two.prefab.json"}'
    put game/old/two.prefab.json '{"build": [{"do": "spawn", "prefab": "old/one.prefab.json"}]}'
    put game/items/coin.item.json '{}'
    put game/quests/cat.quest.json '{"stages": {"lost": {}}}'
    put game/shaders/ripple.glsl 'vec4 effect() { return picture(here); }'
    put game/types/magic.lua 'define.component { name = "mana" }'
    put game/scripts/util.lua 'return {}'
    put game/scripts/hero.lua "local util = require('scripts.util')
return { start = function(self)
  world.spawn(\"foes/\" .. util.kind .. \".prefab.json\")
  self:give(\"coin\", { count = self.health.max })
  if game:flag(\"born\") and quests.cat.stage then print(\"coin\") end
end }"
    put game/tests/run.replay 'scene first.scene.json
1'
}

is_clean() {
    exits 0 windup check "$1"
    holds out '0 errors'
}

# refused ID_TEXT OLD NEW
refused() {
    exits 1 windup mv game "$2" "$3"
    holds err "$1"
}

test_refs_gives_the_places_of_needs_and_uses() {
    make_game
    exits 0 windup refs game prefabs/hero.prefab.json
    same "$(cat out)" 'Needs:
  game/prefabs/hero.prefab.json:1:56: shaders/ripple.glsl
  game/prefabs/hero.prefab.json:2:25: scripts/hero.lua
  game/prefabs/hero.prefab.json:2:70: items/coin.item.json
  game/prefabs/hero.prefab.json:3:27: items/coin.item.json (or only the same word)
  game/prefabs/hero.prefab.json:3:44: loot/gem.prefab.json
  game/prefabs/hero.prefab.json:4:37: items/coin.item.json
Needed by:
  game/first.scene.json:2:15: prefabs/hero.prefab.json
  game/first.scene.json:2:57: prefabs/hero.prefab.json (in a remark)'
    for subject in give health.max born; do
        exits 0 windup refs game $subject --json
        same "$(jq -c '[.used_by[] | select(.sure).path]' out)" \
            '["game/prefabs/hero.prefab.json","game/scripts/hero.lua"]'
    done
    exits 1 windup refs game helth
    holds err 'did you mean "health"?'
}

test_refs_tells_the_unused_from_what_lua_may_use() {
    make_game
    put game/types/spells.lua 'define.asset { name = "spell" }'
    put game/fire.spell.json '{}'
    echo '-- old/one.prefab.json' >>game/scripts/util.lua
    sed -i 's/return {}/return { all = function() return assets.list("spell") end }/' game/scripts/util.lua
    put game/tests/look.lua 'test("looks", function() expect_screen("title") end)'
    cp "$SOURCE/templates/platformer/art/tower.png" game/tests/title.png
    exits 0 windup refs game --json
    same "$(jq -r '.blocks[], .assets[] | "\(.name) \(.use)"' out)" 'mana unused
foes/bat.prefab.json perhaps
old/one.prefab.json unused
old/two.prefab.json unused'
}

test_a_game_with_errors_is_mended_as_far_as_can_be() {
    make_game
    put game/cut.prefab.json '{"extends": "loot/gem.prefab.json", "compo'
    exits 0 windup mv game loot/gem.prefab.json gem.prefab.json
    holds err 'this game has errors'
    holds game/cut.prefab.json '"gem.prefab.json"'
}

test_mv_rewrites_every_way_of_naming_a_file() {
    make_game
    exits 0 windup mv game items/coin.item.json items/money/penny.item.json
    holds err 'game/scripts/hero.lua:5:57: warning: "coin" may mean the file'
    windup mv game quests/cat.quest.json quests/side/cat.quest.json
    windup mv game game/scripts/util.lua game/lib/
    windup mv game foes enemies/small
    windup mv game shaders/ripple.glsl shaders/wave.glsl
    windup mv game first.scene.json 'the first.scene.json'
    same "$(cat game/scripts/hero.lua)" "local util = require('lib.util')
return { start = function(self)
  world.spawn(\"enemies/small/\" .. util.kind .. \".prefab.json\")
  self:give(\"money/penny\", { count = self.health.max })
  if game:flag(\"born\") and quests[\"side/cat\"].stage then print(\"coin\") end
end }"
    holds game/prefabs/hero.prefab.json '{"name": "coin", "components": {"health": {"max": 2}, "wave"'
    holds game/prefabs/hero.prefab.json '{count:money/penny}'
    holds game/tests/run.replay 'scene "the first.scene.json"'
    holds game/renames.json 'enemies/small'
    is_clean game
    exits 0 windup mv game enemies/small/bat.prefab.json bat.prefab.json
    holds err 'hero.lua:3:16: warning: Lua builds enemies/small/*.prefab.json here'
    put game/README.md 'See lib/util.lua. [It](lib/util.lua) is short.'
    exits 0 windup mv game lib code
    same "$(cat err)" 'game/README.md:1:5: warning: a remark still says lib/util.lua, and 1 more after it'
}

test_mv_changes_no_other_byte_in_any_encoding() {
    make_game
    local text=$'{ "note":"é𝄞",\r\n\t"extends" :"%s"}\r\n'
    write_all() {
        printf '\xef\xbb\xbf%s' "${text/\%s/$2}" >"$1/marked.prefab.json"
        printf '%s' "${text/\%s/$2}" | iconv -f UTF-8 -t UTF-16 >"$1/wide.prefab.json"
    }
    write_all game 'loot\/gem.prefab.json'
    write_all . 'loot/Gëm.prefab.json'
    windup mv game loot/gem.prefab.json loot/Gëm.prefab.json
    cmp marked.prefab.json game/marked.prefab.json
    cmp wide.prefab.json game/wide.prefab.json
    windup mv game loot Loot
    same "$(ls game/Loot)" Gëm.prefab.json
}

test_mv_mends_other_tools_files_from_both_ends() {
    make_game
    mkdir game/art
    cp "$SOURCE/templates/platformer/art/tower.png" game/art/a.png
    put game/maps/set.tsx '<tileset name="s" tilewidth="8" tileheight="8"><image source="../art/a.png"/></tileset>'
    put game/maps/m.tmx '<map width="1" height="1" tilewidth="8" tileheight="8" orientation="orthogonal">
<tileset firstgid="1" source="set.tsx"/><objectgroup name="gem"><object id="1" type="gem" x="0" y="0">
<properties><property name="blackboard.look" type="file" value="../art/a.png"/></properties>
</object></objectgroup></map>'
    put game/maps/w.ldtkl '{"entityInstances": [{"__identifier": "Gem", "fieldInstances": [{"__value": "set.tsx",
"__type": "FilePath", "realEditorValues": [{"params": ["set.tsx"]}]}]}]}'
    put game/m.scene.json '{"map": "maps/m.tmx"}'
    printf 'glTF\2\0\0\0\130\0\0\0\104\0\0\0JSON%s' \
        '{"asset":{"version":"2.0"},"images":[{"uri":"a.png"}],"scenes":[{}]}' >game/art/b.glb
    windup mv game art/a.png 'art/a & b.png'
    windup mv game maps/set.tsx set.tsx
    windup mv game maps levels/maps
    windup mv game loot/gem.prefab.json loot/big_gem.prefab.json
    holds game/set.tsx 'source="art/a &amp; b.png"'
    holds game/levels/maps/m.tmx 'source="../../set.tsx"/><objectgroup name="gem"><object id="1" type="big_gem"'
    holds game/levels/maps/m.tmx 'value="../../art/a &amp; b.png"'
    same "$(jq -c '[.. | strings]' game/levels/maps/w.ldtkl)" '["Big_gem","../../set.tsx","FilePath","../../set.tsx"]'
    printf 'glTF\2\0\0\0\144\0\0\0\120\0\0\0JSON%s  ' \
        '{"asset":{"version":"2.0"},"images":[{"uri":"a%20%26%20b.png"}],"scenes":[{}]}' | cmp - game/art/b.glb
}

test_mv_refuses_what_would_break_the_game_and_a_dry_run_changes_nothing() {
    make_game
    put game/sky.cubemap.json '{}'
    put game/sky.cubemap.png ''
    mkdir elsewhere
    ln -s ../elsewhere game/link
    cp -a game before
    refused 'is in the way' loot/gem.prefab.json foes/bat.prefab.json
    refused 'ignore letter case' loot/gem.prefab.json Foes/gem.prefab.json
    refused 'is in the way' loot/gem.prefab.json stock/dialogue.prefab.json
    refused 'is there already' loot foes
    refused 'into itself' loot loot/more
    refused 'is outside the game' loot ../loot
    refused 'is outside the game' loot link/loot
    refused 'is hidden' loot .loot
    refused 'another kind of file' loot/gem.prefab.json loot/gem.scene.json
    refused 'keep it in items/' items things
    refused 'keep it in types/' types/magic.lua magic.lua
    refused 'leave it where it is' game.json other.json
    refused 'is taken' shaders/ripple.glsl shaders/body.glsl
    refused 'cannot name scripts/a.b.lua' scripts/util.lua scripts/a.b.lua
    refused 'takes it along' sky.cubemap.png night.cubemap.png
    refused 'did you mean "loot/gem.prefab.json"?' loot/gm.prefab.json gem.prefab.json
    exits 0 windup mv game loot gems --dry-run
    holds out 'hero.prefab.json:3:44: loot/gem.prefab.json -> gems/gem.prefab.json'
    diff -r game before
    windup mv game sky.cubemap.json air/night.cubemap.json
    same "$(ls game/air)" $'night.cubemap.json\nnight.cubemap.png'
}

test_mv_mends_commands_and_the_record_of_what_they_made() {
    make_game
    put game/make.command.json '{"steps": [{"do": "script", "source": "make.tool.lua"}, {"do": "sprites", "source": "loot"}]}'
    put game/make.tool.lua 'tool.write("foes/made.prefab.json", tool.read("old/one.prefab.json"))'
    put game/loot/cup.blend ''
    put game/pick.lua 'return require("scripts." .. ...)'
    windup "do" game make
    windup mv game old older
    windup mv game foes enemies
    exits 0 windup "do" game make
    holds out '0 done, 1 up to date'
    is_clean game
    put game/loot/cup.glb ''
    windup mv game loot/cup.blend loot/mug.blend
    windup mv game loot gems
    windup mv game scripts code/lua
    holds game/make.command.json '"source": "gems"'
    holds game/pick.lua '"code.lua." ..'
    test -f game/gems/mug.glb
}

test_what_modellers_files_need_is_used_and_is_mended_or_listed() {
    make_game
    put game/art/cup.blend cup
    put game/art/pot.obj 'mtllib pot lid.mtl'
    put 'game/art/pot lid.mtl' $'newmtl a\r\n map_Bump -bm 2 old clay.png \r'
    convert -size 1x1 xc:red game/art/wood.png
    cp game/art/wood.png 'game/art/old clay.png'
    LINK=art/wood.png STARTS=starts WINDUP_BLENDER=$SOURCE/tests/support/stand_in_blender \
        windup "do" game convert
    put game/loot/gem.prefab.json '{"components": {"blackboard": {"a": "art/cup.glb", "b": "art/pot.glb"}}}'
    exits 0 windup refs game
    same "$(grep -c art/ out)" 0
    exits 0 windup mv game art models
    same "$(cat err)" ""
    exits 0 windup mv game models/wood.png wood.png
    holds err 'cup.blend: warning: this uses wood.png, and cannot be rewritten; point it to ../wood.png'
    exits 0 windup mv game models/cup.blend cup.blend
    holds err 'point it to wood.png'
    windup mv game 'models/old clay.png' clay.png
    windup mv game models/pot.obj pot.obj
    same "$(cat game/pot.obj)" 'mtllib models/pot lid.mtl'
    same "$(cat 'game/models/pot lid.mtl')" $'newmtl a\r\n map_Bump -bm 2 ../clay.png \r'
}

test_mv_follows_a_folder_that_lua_names() {
    make_game
    put game/loot/cups/tin.prefab.json '{}'
    put game/a.tool.lua 'return tool.files("loot"), "loot", "loot/", "loot/cups", "loot/cups/" .. ...'
    windup mv game loot/cups loot/mugs
    windup mv game loot gems
    holds game/a.tool.lua 'tool.files("gems"), "loot", "gems/", "gems/mugs", "gems/mugs/" ..'
}

test_mv_tells_of_the_links_that_it_would_break() {
    make_game
    ln -s gem.prefab.json game/loot/ruby.prefab.json
    exits 0 windup mv game loot gems
    same "$(cat err)" ""
    exits 0 windup mv game gems/ruby.prefab.json ruby.prefab.json --dry-run
    holds err 'ruby.prefab.json: warning: this is a link, which must lead to gems/gem.prefab.json'
    cd game/gems
    exits 0 windup refs .. gem.prefab.json
    exits 0 windup mv .. gem.prefab.json opal.prefab.json
    holds err 'must lead to opal.prefab.json'
}

test_the_tools_work_across_the_games_of_a_pack() {
    for game in one two; do
        put $game/game.json '{"scene": "a.scene.json", "packs": ["../pack"]}'
    done
    put one/a.scene.json '{}'
    put two/a.scene.json '{"entities": [{"prefab": "kit/crate.prefab.json"}]}'
    put pack/kit/crate.prefab.json '{}'
    put pack/big.prefab.json '{"extends": "kit/crate.prefab.json"}'
    same "$(windup refs one --with two --json | jq -r '.assets[].name')" big.prefab.json
    same "$(windup refs one kit/crate.prefab.json --with two --json | jq -r '.used_by[].path')" \
        $'pack/big.prefab.json\ntwo/a.scene.json'
    exits 1 windup mv one kit ../one/kit
    holds err 'outside the pack'
    exits 0 windup mv one kit props --with two
    holds out '1 file, 2 references'
    holds two/a.scene.json props/crate
    holds pack/renames.json props
    rm pack/renames.json
    is_clean two
}

run_tests
