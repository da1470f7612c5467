local common = require("tests.routes.common")
local hub = require("tests.routes.hub")

local TOWER = { scene = "scenes/tower.scene.json" }
local hero, thing = common.hero, common.thing

local function stand(x, y, z, ...)
  wait()
  hero().transform.position = vec(x, y, z)
  for _, item in ipairs({ ... }) do hero():give(item) end
  common.settle()
end

local function height() return hero().position.y end

for name, gap in pairs({
  well = { from = { 2, 12, 13 }, to = { 14, 12, 13 } },
  nave = { from = { 3, 6, 28.5 }, to = { 14, 6, 28.5 } },
}) do
  test("the gap in the " .. name .. " is too wide for a jump", TOWER, function()
    stand(table.unpack(gap.from))
    expect(not pcall(jump_to, gap.to), "the jump falls short")
    release()
    common.settle()
    expect_below(height(), 2, "where she lands")
  end)
end

test("both climbs unlock their hoists, and a fall from the top is harmless", TOWER, function()
  stand(9, 0, 13, "dash", "grapple")
  wait(6)
  expect_near(thing("well/works_hoist").position.y, 12, 0.01, "the locked hoist")
  expect_near(thing("well/loft_hoist").position.y, 24, 0.01, "the locked hoist")
  hub.to_loft()
  walk_to({ { 2, 2 }, { 2.1, 13 }, { 5, 13.4 }, { 5, 16 }, { 9, 24, 16 } })
  hub.down_from_loft()
  expect_equal(hero().health.current, hero().health.max, "health")
  hub.to_loft()
  stand(9, 0, 13)
  hub.to_works()
  stand(9, 0, 24)
  expect_above(hero().safe_ground.fall, 0, "the longest fall outside the well")
end)

test("a hoist that comes down on her does no harm", TOWER, function()
  stand(9, 0, 13)
  wait(2)
  stand(14.9, 0, 16)
  game:set_flag("works_hoist")
  wait(3)
  expect_near(hero().position, vec(14.9, 0, 16), 0.01)
  expect_below(thing("well/works_hoist").position.y, 2, "the hoist over her head")
  hub.to_works()
end)

test("each part starts its wheels, and all three the pendulum and the lift", TOWER, function()
  stand(9, 0, 13, "dash")
  for _, part in ipairs({ "weight", "spring", "hand" }) do
    walk_to({ 9, 9.5 })
    press("confirm")
    wait(0.3)
    expect_below(height(), 0.1, "the lift")
    expect(thing("well/pendulum").model.motion ~= "swing", "the pendulum is still")
    expect_equal(thing(part .. "_wheel").orientation.spin.z, 0, "spin")
    hero():give(part)
    common.settle()
    hub.bring_home()
    expect_above(math.abs(thing(part .. "_wheel").orientation.spin.z), 0, "spin")
  end
  expect_equal(thing("well/pendulum").model.motion, "swing")
  hub.to_belfry()
  walk_to({ { 6, 16 }, { 3, 17 }, { 3, 20 }, { -4, 21 } })
  expect(not pcall(jump_to, { -9, 21 }, { dash = true }), "the lookout's rail holds")
  release()
  common.settle()
  walk_to({ { 3, 20 }, { 3, 17 }, { 6, 16 }, { 9, 36, 9.5 } })
  press("confirm")
  wait_for(function() return height() < 0.1 end, { limit = 900 })
  expect_equal(hub.finish(), "six_oclock")
end)

test("her first clothes come with a tip, which makes way for a screen", TOWER, function()
  hub.walk_in()
  world.find("player"):give("ferryman_head")
  wait(1)
  expect_text("Put it on")
  press("map")
  wait_ticks(3)
  expect(not screen_text():find("Put it on"), "the tip has gone")
end)
