local garden = { scene = "scenes/garden.scene.json" }
local start = vec(264, 192)

-- A test may arrange the world. This puts the hero before the first wasp, which faces right.
local function meet()
  local hero, wasp = world.find("player"), world.find("wasp")
  hero:teleport(wasp, { offset = { 44, 0 } })
  wait_for("state_entered", wasp, "notice")
  return hero, wasp
end

test("a wasp gives warning, and then its sting costs a heart", garden, function()
  local hero, wasp = meet()
  wait_for("state_entered", wasp, "aim")
  wait(0.4)
  expect_equal(hero.health.current, 3, "health during the warning")
  wait_for("damaged", hero)
  expect_equal(hero.health.current, 2, "health")
  wait_ticks(2)
  expect_equal(world.find("hearts").bar.value, 2, "hearts in the HUD")
end)

test("a hero who runs gets away, and the wasp goes home", garden, function()
  local hero, wasp = meet()
  walk_to(start)
  wait_for("state_entered", wasp, "patrol")
  expect_near(wasp, wasp.blackboard.nest, 10)
  expect_equal(hero.health.current, 3, "health")
end)

test("a last sting sends the hero back to the start", garden, function()
  wait() -- for the checkpoint at the start
  local hero = meet()
  hero.health.current = 1
  wait_for("died", hero)
  wait_for("returned")
  local next_hero = world.find("player")
  expect_near(next_hero, start, 1)
  expect_equal(next_hero.health.current, 3, "health")
end)

test("no wasp comes for a hero who waits at the start", garden, function()
  local hero = world.find("player")
  wait(20)
  expect_equal(hero.health.current, 3, "health")
end)
