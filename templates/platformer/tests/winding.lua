local tower = { scene = "scenes/tower.scene.json" }

local function take_the_key()
  local hero, key = world.find("player"), world.find("key")
  hero:teleport(key, { offset = { 30, 0 } })
  hold("left")
  wait_for(function() return game:in_cutscene() end)
  return hero, key
end

test("the controls rest while the key winds the tower", tower, function()
  local hero, key = take_the_key()
  wait_ticks(2)
  local x = hero.position.x
  wait(1)
  expect_equal(hero.position.x, x, "the hero's place, with left held")
  release()
  expect_equal(read_dialogue(), { "winding.key", "winding.wakes" })
  expect_near(key, world.find("mainspring"), 24)
end)

test("a skipped cutscene leads to the ending, the credits and the title", tower, function()
  take_the_key()
  release()
  skip_cutscene()
  wait(1)
  expect(quests.clock.done, "the quest is done")
  expect_text("All wound up!")
  press("confirm")
  wait(4)
  expect_text("Your Name")
  press("cancel")
  wait_ticks(2)
  expect_text("New game")
end)
