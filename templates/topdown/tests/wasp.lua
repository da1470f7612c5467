-- A test may arrange the world. This puts the hero before the first wasp, which faces right.
local function meet()
  local hero, wasp = world.find("player"), world.find("wasp")
  hero:teleport(wasp, { offset = { 44, 0 } })
  wait_for("state_entered", wasp, "notice")
  return hero, wasp
end

test("a wasp gives warning, and then its sting costs a heart", function()
  local hero, wasp = meet()
  wait_for("state_entered", wasp, "aim")
  wait(0.4)
  expect_equal(hero.health.current, 3, "health during the warning")
  wait_for("damaged", hero)
  expect_equal(hero.health.current, 2, "health")
end)

test("a hero who runs gets away, and the wasp goes home", function()
  local hero, wasp = meet()
  walk_to(world.find("respawn"))
  wait_for("state_entered", wasp, "patrol")
  expect_near(wasp, wasp.blackboard.nest, 10)
  expect_equal(hero.health.current, 3, "health")
end)

test("a last sting sends the hero back to the start", function()
  local hero = meet()
  hero.health.current = 1
  wait_for("died", hero)
  local next_hero = wait_for(function() return not hero.alive and world.find("player") end)
  expect_near(next_hero, world.find("respawn"), 1)
  expect_equal(next_hero.health.current, 3, "health")
end)

test("no wasp comes for a hero who waits at the start", function()
  local hero = world.find("player")
  wait(20)
  expect_equal(hero.health.current, 3, "health")
end)
