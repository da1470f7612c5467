-- The tower's first beetle paces between two blocks, under a plank.
local tower = { scene = "scenes/tower.scene.json" }

-- A test may arrange the world. This puts the hero somewhere near the beetle, which faces left.
local function meet(offset)
  local hero, beetle = world.find("player"), world.find("beetle")
  hero:teleport(beetle, { offset = offset })
  return hero, beetle
end

test("a beetle gives warning, and then its charge costs a heart", tower, function()
  local hero, beetle = meet({ -30, 0 })
  wait_for("state_entered", beetle, "rear")
  local place = beetle.position:copy()
  wait(0.5)
  expect_near(beetle, place, 1, "the beetle, while it warns")
  expect_equal(hero.health.current, 3, "health during the warning")

  wait_for("damaged", hero)
  expect_equal(hero.health.current, 2, "health")
  local struck_at = hero.position.x
  wait(0.3)
  expect_below(hero.position.x, struck_at - 8, "where the hero is thrown")
end)

test("a beetle does not see behind itself", tower, function()
  local _, beetle = meet({ 30, 0 })
  wait(1)
  expect(beetle:in_state("pace"), "it still paces")
end)

test("one stomp turns a beetle over, and a second ends it", tower, function()
  local hero, beetle = meet({ -4, -30 })
  wait_for("state_entered", beetle, "dazed")
  wait_for(function() return not beetle.alive end)
  expect_equal(hero.health.current, 3, "the hero's health")
end)
