local common = require("tests.routes.common")
local hero = common.hero

local function on_stage(name, body) test(name, { scene = "tests/stage/gaps.scene.json" }, body) end

local lanes = { gap_4 = 0, gap_6 = 10, gap_10 = 20, ledge_1_5 = 30, ledge_3 = 40, ledge_4 = 50 }

local function start_in(lane)
  release()
  hero():teleport("scene", { offset = vec(lanes[lane], 0, -6) })
  hero():heal({ amount = 9 })
  wait(0.4)
end

-- She runs straight on, and each move is made when she has come to its z. Gives whether she ends on
-- the far side.
local function crosses(lane, moves)
  start_in(lane)
  hold("up")
  for _, move in ipairs(moves) do
    wait_for(function() return hero().position.z >= move[2] or hero().position.y < -1 end)
    hold(move[1])
    wait_ticks(1)
    if move[1] ~= "jump" then release(move[1]) end
  end
  wait_for(function() return hero():grounded() end)
  release()
  return hero().position.z > 1
end

local function dummy(x, z)
  local foe = world.spawn("prefabs/things/crate.prefab.json", vec(x, 0, z))
  foe:add("lock_target")
  foe.health.max = 20
  return foe
end

on_stage("she jumps 4 m with half a metre to spare, but not 6 m from the last moment", function()
  expect(crosses("gap_4", { { "jump", -0.2 } }))
  for z = 0.3, 0.9, 0.2 do
    expect(not crosses("gap_6", { { "jump", z }, { "dash", z + 2 }, { "attack", z + 3 } }))
  end
end)

on_stage("a jump and a dash cross 6 m, early or late; a dash alone does not", function()
  hero():give("dash")
  for _, z in ipairs({ 0.3, 1.5, 3 }) do
    expect(crosses("gap_6", { { "jump", -0.6 }, { "dash", z } }))
  end
  expect(not crosses("gap_6", { { "dash", 0.2 } }))
end)

on_stage("no way of dashing crosses 10 m, and the grapple does", function()
  hero():give("dash")
  for z = 3.5, 5, 0.5 do expect(not crosses("gap_10", { { "jump", 0.7 }, { "dash", z } })) end
  for z = 0.5, 2, 0.5 do
    expect(not crosses("gap_10", { { "dash", -0.8 }, { "jump", z }, { "dash", z + 4.4 } }))
  end
  start_in("gap_10")
  walk_to({ 20, -3 })
  press("grapple")
  expect_equal(hero().grapple.stage, "ready", "without the hook")
  hero():give("grapple")
  common.grapple_to("far_hook")
  expect_above(hero().position.z, 10)
end)

on_stage("she jumps on to 1.5 m, not 3 m, and grapples up 4 m", function()
  start_in("ledge_1_5")
  jump_to({ 30, 1.5, 2 })
  start_in("ledge_3")
  walk_to({ 40, -1 })
  hold("up")
  press("jump", 60)
  expect_equal(hero().position.y, 0)
  hero():give("grapple")
  start_in("ledge_4")
  common.grapple_to("high_hook")
  expect_equal(hero().position.y, 4)
end)

on_stage("a pit costs half a heart, and puts her back", function()
  hold("up")
  wait_for("fell")
  release()
  wait(0.3)
  expect_equal(hero().health.current, 5)
  expect_near(hero(), { 0, 0, -0.8 }, 0.6)
end)

on_stage("early presses make blows of 1, 1 and 2 at the nearest target, even behind her", function()
  local foe, blows = dummy(0, -8.5), {}
  for blow = 1, 3 do
    press("attack")
    blows[blow] = wait_for("damaged", foe).amount
  end
  expect_equal(blows, { 1, 1, 2 })
  wait(1)
  expect_equal(foe.health.current, 16)
  expect_equal(hero().third_person.speed_scale, 1)
end)

on_stage("a blow spares her the next for a second", function()
  hero():damage()
  wait(0.5)
  hero():damage()
  expect_equal(hero().health.current, 5)
  wait(0.7)
  hero():damage()
  expect_equal(hero().health.current, 4)
end)
