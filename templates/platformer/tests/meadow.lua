-- By inputs alone, as a player would. walk_to jumps at walls and gaps.
test("the first flag can be reached, with gears on the way", function()
  walk_to({ 552, 176 })
  expect_above(game.blackboard.gears, 4, "gears")
  expect_above(world.find("respawn").position.x, 500, "the place to come back to")
end)
