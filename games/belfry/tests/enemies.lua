local fighting = require("tests.routes.fighting")

local KINDS = { "tinker", "popper", "rammer", "ballast" }
local STAGE = { scene = "tests/stage/foes.scene.json" }

local function hero() return world.find("player") end

local function put_hero(x, y, z)
  hero().transform.position = vec(x, y, z)
  wait_ticks(2)
end

local function place(kind, x, y, z)
  return world.spawn("prefabs/enemies/" .. kind .. ".prefab.json", vec(x, y, z))
end

for _, kind in ipairs(KINDS) do
  test("the " .. kind .. " shows its attack, hurts, and can be beaten", STAGE, function()
    local enemy = place(kind, 9, 0, 8)
    wait_for("state_entered", enemy, "alert")
    wait_for("state_entered", enemy, "wind_up")
    wait(0.7)
    expect_above(enemy.blackboard.whir, 5, "the speed of its key")
    expect_equal(hero().health.current, 6)
    wait_for("damaged", hero(), { limit = 150 })
    fighting.beat(enemy)
    expect(not enemy.alive)
    expect_above(hero().health.current, 3)
  end)

  test("the " .. kind .. " keeps to a small platform, and is beaten there", STAGE, function()
    put_hero(9, 0, -26)
    local enemy = place(kind, 12, 3, -32)
    wait(3)
    expect_near(enemy.position.y, 3, 0.4, "its height")
    put_hero(14.5, 3, -29.5)
    hero():heal()
    fighting.beat(enemy)
    expect_near(hero().position.y, 3, 0.01, "her height")
    expect_above(hero().health.current, 4)
  end)

  test("the " .. kind .. " neither notices from another room nor follows there", STAGE, function()
    local enemy = place(kind, 9, 0, 3)
    put_hero(9, 0, -1)
    wait(1.5)
    expect(enemy:in_state("idle"))
    put_hero(9, 0, 0.6)
    wait_for("state_entered", enemy, "wind_up")
    put_hero(11, 0, -1.2)
    wait_for("state_entered", enemy, "idle")
    expect_equal(rooms.of(enemy), "foes_yard")
  end)
end

test("a bolt that is hit back breaks the popper", STAGE, function()
  local popper = place("popper", 9, 0, 7)
  wait_for(function()
    local bolt = world.find("bolt")
    return bolt and (bolt.position - hero().position):length() < 2.3
  end)
  press("attack")
  wait_for("died", popper, { limit = 90 })
end)

test("a wall stuns the rammer", STAGE, function()
  local rammer = place("rammer", 9, 0, 10)
  wait_for("state_entered", rammer, "wind_up")
  walk_to({ 11, 14 })
  wait_for("state_entered", rammer, "stunned")
  expect_equal(hero().health.current, 6)
end)

test("the ballast is guarded in front", STAGE, function()
  local ballast = place("ballast", 9, 0, 12)
  press("attack")
  wait_for("guarded", ballast, { limit = 30 })
  expect_equal(ballast.health.current, ballast.health.max)
end)

test("all four together are beaten with little harm", STAGE, function()
  for i, kind in ipairs(KINDS) do place(kind, i * 3.5, 0, 7) end
  fighting.clear_room()
  expect_equal(#fighting.enemies(), 0)
  expect_above(hero().health.current, 3)
end)

local function leave_and_come_back()
  put_hero(9, 0, 14)
  wait_for(function() return not rooms.active("foes_ambush") end)
  put_hero(-27, 0, 2)
  wait_ticks(3)
end

test("a toy comes back until its ambush is over", STAGE, function()
  put_hero(-27, 0, 2)
  world.find("foes_ambush/toy"):damage({ amount = 9 })
  wait(0.5)
  leave_and_come_back()
  expect_equal(#fighting.enemies(), 1)
  walk_to({ -27, 9 })
  fighting.clear_room()
  wait_for(function() return game.blackboard.staged_ambush end)
  leave_and_come_back()
  expect_equal(#fighting.enemies(), 0)
end)
