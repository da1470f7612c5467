local function hero() return world.find("player") end

-- It stands that far ahead of the hero, and faces them.
local function meet(name, distance)
  local foe = world.spawn("prefabs/" .. name .. ".prefab.json", vec(0, 0, distance))
  foe.orientation.turn = 180
  return foe
end

local function wait_for_state(entity, state) wait_for("state_entered", entity, state) end

local function swing_until_gone(foe)
  for _ = 1, 40 do
    if not foe.alive then return end
    press("attack")
    wait(0.15)
  end
  expect(not foe.alive, "the foe is gone")
end

local function close_in_and_finish(foe)
  walk_to(foe, { within = 1.5 })
  swing_until_gone(foe)
end

local function bat_back()
  wait_for(function()
    for bolt in world.each("projectile") do
      if (bolt.position - hero().position):length() < 2.4 then return true end
    end
  end)
  press("attack")
end

test("presses during the swings make a combo of three, and the last is the hardest", function()
  local foe = meet("foe", 1.5)
  foe:remove("machines")
  foe.health.max = 10
  for _, state in ipairs({ "first", "second", "third" }) do
    press("attack")
    wait_for_state(hero(), state)
    wait_ticks(3)
  end
  wait_for_state(hero(), "ready")
  expect_equal(foe.health.current, 6)
end)

test("one press is one swing, and a late one begins again", function()
  press("attack")
  wait(0.6)
  expect(hero():in_state("ready"))
  press("attack")
  expect(hero():in_state("first"))
end)

test("a foe does not notice who is behind it", function()
  local foe = meet("foe", 4)
  foe.orientation.turn = 0
  wait(2)
  expect(foe:in_state("idle"))
end)

test("the plain foe warns before it lunges, and can be beaten", function()
  local foe = meet("foe", 6)
  wait_for_state(foe, "warn")
  wait(0.55)
  expect_equal(hero().health.current, 6)
  wait_for("damaged", hero(), { limit = 30 })
  wait(0.4)
  close_in_and_finish(foe)
end)

test("a step aside during the warning spares the hero", function()
  local foe = meet("foe", 6)
  wait_for_state(foe, "warn")
  walk_to({ 2, 0 })
  wait_for_state(foe, "rest")
  expect_equal(hero().health.current, 6)
end)

test("the shooter hurts from afar, and falls to its own bolts", function()
  local foe = meet("shooter", 7)
  wait_for("damaged", hero(), "bolt")
  for _ = 1, 2 do
    bat_back()
    wait_for("damaged", foe, "bolt")
  end
  expect(foe.health.dead)
end)

test("the charger runs the hero down, and is open once the wall has stunned it", function()
  local foe = meet("charger", 6)
  wait_for("damaged", hero())
  wait_for_state(foe, "stunned")
  expect_near(foe, { 0, 0, -5.7 }, 0.01)
  close_in_and_finish(foe)
end)

test("the heavy one is armoured in front, and too slow to turn", function()
  local foe = meet("heavy", 1.8)
  press("attack")
  wait_for("guarded", foe)
  wait_for("damaged", hero())
  expect_equal(foe.health.current, 4)
  wait(0.3)
  walk_to({ { 1.6, 1.8 }, { 0, 3.6 } })
  close_in_and_finish(foe)
end)

test("the cannon boss is opened by its own bolt", function()
  local boss = meet("cannon_boss", 7)
  wait_for("damaged", hero())
  wait(1)
  bat_back()
  wait_for_state(boss, "exposed")
  close_in_and_finish(boss)
  expect_equal(game.blackboard.bosses_beaten, 1)
end)

test("the ram boss is opened by a wall", function()
  local boss = meet("ram_boss", 7)
  wait_for("damaged", hero())
  wait_for_state(boss, "exposed")
  close_in_and_finish(boss)
end)

test("the mortar boss is opened by a switch", function()
  local boss = meet("mortar_boss", 7)
  world.spawn("prefabs/winch.prefab.json", vec(0, 0, 3))
  wait_for("damaged", hero())
  wait(0.4)
  walk_to({ 0, 1.8 })
  press("attack")
  wait_for_state(boss, "exposed")
  close_in_and_finish(boss)
end)
