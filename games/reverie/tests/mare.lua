local hazards = require("scripts.worries.hazards")
local ring = require("tests.support.ring")

local practice = ring.practice

test("the Night Mare has three phases, and her fall clears the quilt for dawn", practice, function()
  world.find("player").health.invulnerable = true
  local mare = ring.worry("mare", 7, 0)
  mare:damage({ amount = 100 })
  expect_equal(mare.health.current, mare.health.max, "her health while she cries")
  for phase, share in ipairs({ 0.65, 0.3 }) do
    ring.wait_for_state(mare, "fight")
    expect_equal(mare.blackboard.phase, phase)
    wait(2)
    mare.health.current = share * mare.health.max
    ring.wait_for_state(mare, "cry")
  end
  expect(world.find("grudge"), "a Grudge that she has called")
  wait_for(function() return mare.blackboard.phase == 3 and world.find("word") end)
  mare:damage({ amount = mare.health.max })
  wait_for("dawn", game, { limit = 5 })
  wait()
  expect_equal(world.find("grudge"), nil)
  expect_equal(world.find("word"), nil)
end)

test("a Grudge heals her by less than the first fireball hurts her", practice, function()
  local mare = ring.worry("mare", 12, 0)
  world.spawn("prefabs/worries/night.prefab.json", vec(0, 0, 0)):start_wave({ wave = 11 })
  ring.worry("grudge", 14, 3)
  mare.health.current = mare.health.max - 200
  expect_below(wait_for("healed", mare).amount, 12 * 1.2 / 0.7, "health for a pour, each 1.2 s")
end)

test("each phase hurts one who stands still, in all its moves", practice, function()
  local edie, mare = world.find("player"), ring.worry("mare", 7, 0)
  edie:modify("max_health", { add = 10000 })
  for _, share in ipairs({ 1, 0.65, 0.3 }) do
    mare.health.current = share * mare.health.max
    edie:heal()
    wait(26)
    expect_above(ring.lost(), 100)
  end
  expect_equal(mare.blackboard.phase, 3)
end)

test("her ring catches one who runs from it, but not one who blinks through", practice, function()
  local edie = world.find("player")
  hazards.shock(vec(-4, 0, 4), 2, 20)
  hold("right")
  wait_for("damaged", edie, { limit = 120 })
  release()
  wait(2)
  edie:heal()
  hazards.shock(edie.position + vec(-5, 0, 5), 2, 20)
  hold("left")
  wait(0.2)
  press("blink")
  wait(1)
  expect_equal(ring.lost(), 0)
end)

test("a blast hurts within the circle that it shows, when that has filled", practice, function()
  hazards.blast(vec(2.4, 0, 0), 2.2, 0.5, 10)
  hazards.blast(vec(1.9, 0, 0), 2.2, 1.5, 20)
  wait(1.4)
  expect_equal(ring.lost(), 0)
  wait(0.2)
  expect_equal(ring.lost(), 20)
end)
