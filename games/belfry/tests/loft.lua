local common = require("tests.routes.common")
local loft = require("tests.routes.loft")

local TOWER = { scene = "scenes/tower.scene.json" }
local hero = common.hero

local function give(...)
  for _, item in ipairs({ ... }) do
    hero():give(item)
    common.settle()
  end
end

local function stand(x, y, z, ...)
  wait()
  hero():teleport("scene", { offset = vec(x, y, z) })
  common.settle()
  give(...)
end

local function fails(move, ...)
  local made_it = pcall(move, ...)
  release()
  return not made_it
end

local function falls_toward(place)
  local health = hero().health.current
  look_at(place)
  hold("up")
  wait(0.3)
  press("jump", 30)
  wait_for(function() return hero().health.current < health end)
  release()
  common.settle()
  expect_equal(hero().health.current, health - 1, "health after the fall")
end

test("the plain way passes the finds, and the shortcuts lead back", TOWER, function()
  stand(9, 0, 13, "dash", "grapple")
  loft.main(false)
  expect(not hero():has_item("stargazer_legs"), "the slippers are left")
  give("stargazer_head", "stargazer_body", "stargazer_legs")
  loft.later()
  expect(game:flag("memory_stargazer"), "the memory")
  stand(15, 24, -4)
  walk_to({ { 17, -5 }, { 21, -5 } })
  expect_equal(rooms.current(), "observatory")
end)

test("the gaps and the gates hold, and no fall strands her", TOWER, function()
  stand(15, 30, -16, "grapple")
  expect(fails(jump_to, { 4, 30, -16 }), "the nursery's gap")
  stand(4.3, 30, -23.5)
  falls_toward({ 14, 30, -23.5 })
  expect_near(hero().position, vec(5, 30, -23.5), 1.5)
  stand(17.7, 30, -24)
  expect(fails(grapple_to, "star_walk/hook"), "the hook, from the island")

  for name, way in pairs({
    ["the well's shortcut"] = { { 9, 24, 16 }, { 9, 22 } },
    ["the nursery's shortcut"] = { { 15, 24, -5 }, { 21, -5 } },
    ["the arena's way out"] = { { -9, 24, -3 }, { -9, 3 } },
    ["the orrery"] = { { 33, 30, -2 }, { 33, 3 } },
    ["the dial"] = { { 21, 30, 25 }, { 16, 25 } },
    ["the terrace"] = { { 2, 24, 25 }, { -3, 25 } },
  }) do
    stand(table.unpack(way[1]))
    hero():heal(99)
    expect(fails(walk_to, way[2], { limit = 70 }), name .. " is shut")
  end

  game.blackboard.loft_view = true
  for _, leap in ipairs({ { -14.6, -26, 25.5 }, { 14.6, 26, 35 } }) do
    stand(leap[1], 24, leap[3])
    wait(1.2)
    falls_toward({ leap[2], 24, leap[3] })
    expect_equal(rooms.current(), "terrace")
    expect_near(hero().position.y, 24, 1)
  end
end)
