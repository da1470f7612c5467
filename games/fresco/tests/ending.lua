-- The ending answers what the player did. tests/walkthrough.lua reaches the kindest one.
local village = require("tests.routes.village")

local function hear_ending(signature)
  game:go_to_scene({ scene = "scenes/village/ending.scene.json" })
  wait(0.5)
  local said = village.read()
  answer(signature)
  village.read()
  wait(3)
  local epilogue = village.read()
  return table.concat(said, " "), epilogue
end

test("a painter who helped nobody", function()
  local said, epilogue = hear_ending("mine")
  expect(said:find("ending.pike.waiting ending.minnow.waiting ending.umber.untold", 1, true), said)
  expect_equal(epilogue, {
    "epilogue.no_boat", "epilogue.no_blob", "epilogue.no_medal", "epilogue.mine", "epilogue.end",
  })
end)

for _, way in ipairs({ { "new_name", "fibbed", "blame" }, { "old_name", "pet", "forgive" } }) do
  test("a painter who chose " .. table.concat(way, ", "), function()
    quests.floats:advance(way[1])
    quests.smudge:advance(way[2])
    game.blackboard.judged_umber = way[3]
    local said, epilogue = hear_ending("yours")
    local lines = ("ending.pike.%s ending.minnow.%s ending.umber.%s"):format(table.unpack(way))
    expect(said:find(lines, 1, true), said)
    expect_equal({ epilogue[1], epilogue[2] }, { "epilogue." .. way[1], "epilogue." .. way[2] })
  end)
end

test("the epilogue plays by itself", { scene = "scenes/village/epilogue.scene.json" }, function()
  expect_equal(read_dialogue()[4], "epilogue.mine")
end)
