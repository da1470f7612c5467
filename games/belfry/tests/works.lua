local common = require("tests.routes.common")
local works = require("tests.routes.works")

local TOWER = { scene = "scenes/tower.scene.json" }
local hero = common.hero

local function put(x, y, z)
  hero().transform.position = vec(x, y, z)
  wait_ticks(3)
  common.settle()
end

local function start_at(x, y, z, ...)
  for _, item in ipairs({ "dash", ... }) do hero():give(item) end
  put(x, y, z)
end

local function keys() return hero():count_of("small_key") end

-- Runs, jumps and dashes at a place, and tries whatever comes within reach.
local function rush_at(x, z)
  look_at({ x, z })
  hold("up")
  for _, action in ipairs({ "confirm", "attack", "jump", "dash", "confirm", "jump", "grapple" }) do
    press(action, 12)
  end
  release()
  common.settle()
end

local function expect_held(from, x, z)
  put(table.unpack(from))
  local room = rooms.current()
  rush_at(x, z)
  expect_equal(rooms.current(), room, "the room after a rush at its door")
end

-- Each key that she holds is offered to the last lock first, from right in front of its gate.
local function expect_last_lock_refuses()
  local here = hero().position:copy()
  expect_equal(keys(), 1, "keys in hand")
  hero().safe_ground.place = here
  put(37, 0, -4.8)
  rush_at(37, -12)
  expect(not common.thing("works_hall/last_gate").blackboard.open, "the last gate is shut")
  expect_equal(keys(), 1, "keys after trying the last lock")
  put(here.x, here.y, here.z)
end

-- Three locks can be tried in six orders. Four of them put the last lock before a wing: first of
-- all, after the Foundry alone, or after the Smithy alone. Each of those is refused below, with
-- the key kept. Of the other two orders, the walkthroughs play that with the Foundry first.
test("the keys last with the Smithy first", TOWER, function()
  start_at(45.6, 6, -3, "small_key")
  works.smithy()
  works.train()
  works.cart()
  expect_last_lock_refuses()
  works.foundry()
  walk_to({ { 42, -1 }, { 37, -3.4 } })
  works.store()
  walk_to({ 29, -15 })
  expect_equal(rooms.current(), "mainspring")
  expect_equal(keys(), 0, "keys left over")
end)

test("the last lock refuses the first key, and the Foundry's", TOWER, function()
  start_at(45.6, 6, -3, "small_key")
  expect_last_lock_refuses()
  works.foundry()
  works.upstairs()
  expect_last_lock_refuses()
end)

test("no door into a wing gives way without its key or lever", TOWER, function()
  start_at(45.6, 6, -3, "grapple")
  expect_held({ 45.6, 6, -3 }, 52, -3)
  expect_held({ 33, 6, -3.6 }, 33, -10)
  expect_held({ 27, 18, -3.6 }, 27, -10)
  put(9, 0, 2)
  rush_at(9, -5)
  expect_above(hero().position.z, -0.2, "how far she got into the Ash Door")
  game:set_flag("works_tapped")
  game:set_flag("works_geared")
  common.settle()
  put(37, 0, -9)
  rush_at(37, -15)
  expect_above(hero().position.z, -12, "how far she got past the last lock")
end)

test("no fall strands her", TOWER, function()
  start_at(36, 6, -4)
  for _, way in ipairs({ { { 36, -4 }, { 36, 0 } }, { { 45.2, 5 }, { 45.2, 17 } } }) do
    put(way[1][1], 6, way[1][2])
    look_at(way[2])
    local health = hero().health.current
    hold("up")
    wait_for(function() return hero().health.current < health end)
    release()
    wait(2)
    expect_equal(hero().health.current, health - 1, "health after the molten floor")
    expect_above(hero().position.y, 4, "her height")
  end
  -- Whoever jumps down to the lower gallery without the first key rides a piston back up.
  put(45.8, 6, 5)
  walk_to({ { 50.5, 5 }, { 52.4, 11 }, { 53, 14.4 } })
  local piston = common.thing("works_pistons/first_piston")
  wait_for(function() return piston.position.y < 6.5 and piston.waypoints.pause_left > 70 end)
  jump_to({ 56.4, 14.8 })
  wait_for(function() return piston.position.y > 11.95 end)
  jump_to({ 52, 12, 15 })
end)
