local ring = require("tests.support.ring")

local practice = ring.practice

for _, kind in ipairs({ "fret", "doubt", "whisper", "sheep", "grudge" }) do
  test("a " .. kind .. " shows its attack well before it hurts", practice, function()
    local edie, worry = world.find("player"), ring.worry(kind, 3, 0)
    if kind == "grudge" then worry.transform.position = vec(2.5, 0, 0) end
    ring.wait_for_state(worry, "warn")
    local warned = world.tick()
    expect_equal(ring.lost(), 0)
    expect(worry.model.emission > 0.5, "a blush")
    local blow = wait_for("damaged", edie)
    expect_above(world.tick() - warned, 20, "ticks of warning")
    expect_near(blow.amount, worry:stat("damage"), 0.01)
  end)
end

test("Frets swarm her from all sides", practice, function()
  local edie, frets = world.find("player"), {}
  for index = 1, 8 do
    frets[index] = ring.worry("fret", 9 * math.cos(index), 9 * math.sin(index))
  end
  wait_for(function() return frets[8]:in_state({ state = "warn" }) end)
  for _, fret in ipairs(frets) do
    expect_below(ring.apart(fret, edie), 3.5)
  end
end)

test("a Doubt that starts in her aim pounces from behind it", practice, function()
  local doubt = ring.worry("doubt", 10, 0)
  aim_at({ 10, 0, 0 })
  ring.wait_for_state(doubt, "warn")
  expect_below(doubt.position.x, 0)
end)

test("a Whisper backs away to its distance", practice, function()
  local whisper = ring.worry("whisper", 2, 0)
  wait(5)
  expect_near(ring.apart(whisper, world.find("player")), 7.5, 1)
end)

test("a Whisper's second shot goes ahead of her as she runs", practice, function()
  local whisper = ring.worry("whisper", 5, 5)
  ring.wait_for_state(whisper, "warn")
  whisper.transform.position = vec(7, 0, 0)
  wait(0.4)
  hold("right")
  ring.wait_for_state(whisper, "strike")
  wait()
  local words = ring.all("word", "projectile")
  expect_equal(#words, 2)
  local lead = words[2].projectile.velocity - words[1].projectile.velocity
  expect_above(lead:dot(world.find("player").body.velocity:unit()), 2)
end)

test("a Sheep charges down its lane and past her, if she steps out of it", practice, function()
  local sheep = ring.worry("sheep", 9, 0)
  ring.wait_for_state(sheep, "warn")
  wait()
  local lane_end = sheep.position.x - world.find("lane").model.scale.z
  walk_to({ 0, 2 })
  ring.wait_for_state(sheep, "rest")
  wait(0.5)
  expect_near(sheep, vec(lane_end, 0, 0), 1)
  expect_equal(ring.lost(), 0)
  expect_equal(world.find("lane"), nil)
end)

test("a Sheep goes through one who stands in its lane, and hurts her once", practice, function()
  local sheep = ring.worry("sheep", 5, 0)
  ring.wait_for_state(sheep, "rest")
  expect_below(sheep.position.x, world.find("player").position.x - 3)
  expect_near(ring.lost(), sheep:stat("damage"), 0.01)
end)

test("a Sheep hits one who runs straight on across its lane", practice, function()
  world.find("player").transform.position = vec(-12, 0, 12)
  ring.worry("sheep", 2, 6)
  hold("right")
  wait_for("damaged", world.find("player"), { limit = 240 })
end)

test("a Grudge heals the hurt by a beam, but never another Grudge", practice, function()
  local sheep, other = ring.worry("sheep", 14, 14), ring.worry("grudge", 12, 14)
  ring.worry("grudge", 14, 12)
  sheep:damage({ amount = 40 })
  other:damage({ amount = 30 })
  local before = other.health.current
  expect_near(wait_for("healed", sheep).amount, 14, 0.01)
  expect_equal(world.find("tea").blackboard.patient, sheep)
  wait(2)
  expect_equal(sheep.health.current, sheep.health.max)
  expect_equal(other.health.current, before)
end)

test("a warning ends with the worry that gave it", practice, function()
  wait_ticks(2)
  world.find("player").blackboard.needed = 1000 -- or the cards would come up
  for kind, warning in pairs({ grudge = "blast", sheep = "lane" }) do
    local worry = ring.worry(kind, 2.5, 0)
    wait_for(function() return world.find(warning) end)
    worry:damage({ amount = 1000 })
    wait(1.5)
    expect_equal(world.find(warning), nil)
    expect_equal(ring.lost(), 0)
  end
end)
