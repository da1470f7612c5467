local cistern = require("tests.routes.cistern")
local common = require("tests.routes.common")

local TOWER = { scene = "scenes/tower.scene.json" }
local hero, thing = common.hero, common.thing

local function put(x, y, z)
  wait_ticks(2)
  hero().transform.position = vec(x, y + 0.05, z)
  wait_ticks(10)
end

-- Runs along x or z, jumps as late as she can, dashes after so many ticks if she is able, and gives
-- the place where she next stands.
local function leap(toward, dash_after)
  look_at(toward)
  hold("up")
  wait_for(function() return not hero():grounded() end)
  wait_ticks(4)
  hold("jump")
  wait_ticks(dash_after or 30)
  press("dash")
  wait_for(function() return hero():grounded() end)
  release()
  return hero().position
end

local function push_against(place)
  look_at(place)
  hold("up")
  wait(1)
  release()
  return rooms.current()
end

test("the gates hold until they are opened from their own side", TOWER, function()
  put(2, 0, 21)
  expect_equal(push_against({ -9, 0, 21 }), "nave")
  put(-17, -6, 1.5)
  expect_equal(push_against({ -17, -6, -9 }), "stair")
  put(-33, -6, -4.6)
  expect_equal(push_against({ -33, -6, -12 }), "columns")
end)

test("the sluice's plate needs the block, and its water is deep until drained", TOWER, function()
  put(-33, -6, -8)
  local health = hero().health.current
  walk_to({ -29, -8 }, { stop_if = function() return hero().health.current < health end })
  expect_equal(hero().health.current, health - 1, "health")
  wait(1)
  put(-33, -6, -7.6)
  cistern.drain()
  expect(game:flag("cistern_drained_seen"), "the camera has shown it")
  walk_to({ -24.1, -11.6 })
  common.wait_for_gate("sluice/gate")
  expect_equal(push_against({ -10, -12, -11 }), "sluice")
end)

test("the channel cannot be jumped without the dash, and has stairs out", TOWER, function()
  put(-13, -12, -15)
  for _, id in ipairs({ "tinker_1", "tinker_2" }) do thing("wheelhouse/" .. id):despawn() end
  expect_below(leap({ 9, -12, -15 }).y, -14, "where she lands")
  walk_to({ { -9, -17 }, { -15, -12, -17 } })
  wait_for(function() return game:flag("cistern_lift") end)
  put(-12, -12, -5.4)
  common.ride_lift("wheelhouse/lift", -6)
  expect_below(leap({ -3, -6, -13 }).y, -11.9, "where she lands from the lift")
  expect(hero().position.x < -4 or hero().position.y < -14, "she is not across")
end)

test("no dash gets past the Mill Race before it is flooded", TOWER, function()
  put(2, -12, -14)
  hero():give("dash")
  local ways = { { { 2.9, -14 }, { 2.9, -12, 0 } }, { { 1.5, -14.5 }, { 13, -12, -3 } } }
  for _, way in ipairs(ways) do
    walk_to(way[1])
    expect_below(leap(way[2], 36).z, -11, "where she next stands")
    wait(1)
  end
end)

test("the sluices stay as they were left", TOWER, function()
  put(9, 0, 13)
  game:set_flag("cistern_drained")
  game:set_flag("cistern_flooded")
  local health = hero().health.current
  put(-33, -6, -8)
  walk_to({ -23, -12, -8 })
  expect_equal(hero().health.current, health, "health at the foot of the drained stair")
  put(26, -12, -8)
  expect_near(hero().position.y, -12, 0.01, "her height on a raft")
end)
