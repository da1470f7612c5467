local tower = { scene = "scenes/tower.scene.json" }

local function take_the_key()
  local hero, key = world.find("player"), world.find("key")
  hero:teleport(key, { offset = { 30, 0 } })
  hold("left")
  wait_for(function() return world.find("caption") end)
  return hero, key
end

test("the controls rest while the key winds the tower", tower, function()
  local hero, key = take_the_key()
  local x = hero.position.x
  wait(2.5)
  expect_equal(hero.position.x, x, "the hero's place, with left held")
  expect_near(key, world.find("mainspring"), 24)
  wait_for(function() return world.find("offer") end)
end)

test("jump skips one line", tower, function()
  take_the_key()
  wait(1.5)
  press("jump")
  wait_ticks(3)
  expect_equal(world.find("caption").text.text, "Tick, tock. The tower wakes up.")
end)
