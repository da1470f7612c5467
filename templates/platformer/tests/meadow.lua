-- From the title and by inputs alone, as a player would. walk_to jumps at walls and gaps.
local function reach_the_flag()
  choose("new_game")
  walk_to({ 552, 176 })
  expect_above(game:count_of("gear"), 4, "gears")
  return game:count_of("gear")
end

local function expect_to_be_at_the_flag(gears)
  expect_near(world.find("player"), world.find("stream_flag"), 1)
  expect_equal(world.find("stream_flag").sprite.clip, "flag")
  expect_equal(game:count_of("gear"), gears, "gears")
end

test("a hero who drowns comes back at the flag", function()
  local gears = reach_the_flag()
  hold("left")
  wait_for("died")
  release()
  wait_for("returned")
  expect_to_be_at_the_flag(gears)
end)

test("the flag has saved the game for tomorrow", function()
  local gears = reach_the_flag()
  restart()
  choose("continue")
  expect_text("Autosave")
  expect_text("The meadow")
  choose("auto")
  wait_for("loaded")
  expect_to_be_at_the_flag(gears)
end)
