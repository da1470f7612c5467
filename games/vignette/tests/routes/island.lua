-- The whole walk: the way in from the title, every chapter's legs in order, and the way out.
local island = {}

local CHAPTERS = { "harbour", "orchard", "quarry", "lighthouse" }

---@type function[]
island.legs = {}
for _, chapter in ipairs(CHAPTERS) do
  for _, leg in ipairs(require("tests.routes." .. chapter)) do table.insert(island.legs, leg) end
end

function island.set_out()
  choose("new_game")
  wait_for(function() return scene.blackboard and scene.blackboard.chapter end, { limit = 1200 })
end

function island.expect_everything_found()
  local found = game.blackboard
  for _, chapter in ipairs(CHAPTERS) do
    expect_above(found["laid_in_" .. chapter], 0, "coins in the " .. chapter)
    expect_equal(found["taken_in_" .. chapter], found["laid_in_" .. chapter], chapter .. " coins")
  end
  for number = 1, 8 do expect(found["photograph_" .. number], "photograph " .. number) end
  expect(found.whole_roll, "the achievement")
end

function island.see_the_end()
  wait_for(function() return world.find("last_print") end, { limit = 2400 })
  wait(8)
  expect_text("8 of 8 photographs")
  wait_for(function() return world.find("credits_screen") end, { limit = 900 })
  wait_for(function() return world.find("title_screen") end, { limit = 2400 })
  wait(0.5)
  expect_text("The Whole Roll")
end

return island
