-- By inputs alone, as a player would. To keep it as the replay:
--   windup test . --only "every berry" --record tests/walkthrough.replay
test("the cheese can be reached with every berry", function()
  local function go(x, y) walk_to({ x, y }) end

  choose("new_game")
  go(472, 240) -- round the pond
  go(264, 256) -- the lower bed
  go(248, 240)
  go(216, 240)
  go(232, 80) -- the upper bed
  go(216, 64)
  go(56, 272) -- over the bridge
  go(40, 160)
  walk_to(world.find("key"))

  go(376, 184) -- the gate, and its cutscene
  press("up", 45)
  press("confirm")
  read_dialogue()
  go(344, 96)
  go(440, 96)
  walk_to(world.find("cheese"))
  wait(1)
  expect_text("You picked 10 berries of 10.")
  expect(quests.picnic.done, "the main quest is done")
end)
