#!/usr/bin/env bash
# In Reverie, a new spell from existing parts is one data file.
# shellcheck source=support/test.sh
source "$(dirname "$0")/support/test.sh"

# usage: add_spell DELIVERY'S_NUMBERS
add_spell() {
    cp -r "$SOURCE/games/reverie" game
    cat >game/spells/hearth.spell.json <<END
{
  "format": 1,
  "name": "Hearth",
  "about": "The floor about her grows too warm.",
  "cooldown": 4,
  "targeting": {"part": "self", "reach": 3},
  "delivery": {"part": "field", "prefab": "prefabs/spells/frost.prefab.json", $1},
  "effects": [{"part": "burn", "burn": 6}]
}
END
    cat >game/tests/hearth.lua <<'END'
local range = require("tests.support.range")
local upgrades = require("scripts.upgrades")

local function dealt(sort)
  for _ = 1, 200 do
    for _, card in ipairs(upgrades.deal(world.find("player"))) do
      if card.sort == sort and card.spell.key == "hearth" then return card end
    end
  end
end

test("it is dealt, learnt, cast and improved", { scene = "scenes/practice.scene.json" }, function()
  local mark = range.dummy(2, 0)
  wait(1)
  expect_equal(range.lost(mark), 0)
  upgrades.take(expect(dealt("learning")))
  wait(1.2)
  expect_equal(range.lost(mark), 3)
  expect(dealt("honing"))
end)
END
}

test_one_file_adds_a_spell() {
    add_spell '"size": 3, "seconds": 2, "pulse": 0.5'
    exits 0 windup check game
    holds out "0 errors, 0 warnings"
    exits 0 windup test game --only tests/hearth.lua
}

test_a_missing_number_is_named_with_its_file() {
    add_spell '"size": 3, "seconds": 2'
    exits 1 windup check game
    holds err 'spells/hearth.spell.json:7:15: a field needs "pulse"'
    exits 1 windup test game --only tests/hearth.lua
    holds err 'spells/hearth.spell.json: a field needs "pulse"'
}

run_tests
