-- The way through the Works, by a player's inputs alone. Places are in the tower's metres.
-- The corner is that of the hall's lower gallery, between its two locked doors.
local bosses = require("tests.routes.bosses")
local common = require("tests.routes.common")
local fighting = require("tests.routes.fighting")
local hub = require("tests.routes.hub")
local story = require("tests.routes.story")

local works = {}

local hero, thing = common.hero, common.thing
local CORNER = { 45.6, 6, -3 }
local FOOT_OF_STAIRS = { { 42, 6 }, { 42, 17 }, { 46, 17 } }

local function path(...) walk_to({ ... }) end

-- Until a platform has just come to rest with its `axis` at a value.
local function wait_for_stop(platform, axis, value)
  platform = thing(platform)
  wait_for(function()
    return math.abs(platform.position[axis] - value) < 0.05 and platform.waypoints.pause_left > 50
  end, { limit = 1500 })
end

local function hop_on(platform)
  local at = thing(platform).position
  jump_to({ at.x, at.z }, { within = 0.5 })
end

---From before the well's east door to the hall's upper gallery.
function works.clock_in(all)
  path({ 19, 9 }, { 21, 9 }, { 21.4, 12.4 })
  common.light_lamp("works_clocking/lamp")
  if all then
    walk_to({ 21, 7 })
    story.talk_to("works_clocking/verge")
    walk_to({ 21, 4 })
    story.read("works_clocking/page")
  end
  path({ 21.5, 9 }, { 26, 9 })
end

---From the upper gallery, along the catwalk, to its east end.
function works.catwalk()
  path({ 26.6, 15 }, { 31, 15.6 })
  jump_to({ 38.5, 12, 15.6 })
  common.wait_for_lull("works_hall/steam")
  walk_to({ 45, 15 })
end

---From the catwalk's east end to the corner, with the first key.
function works.pistons(all)
  walk_to({ 53, 14.8 })
  wait_for_stop("works_pistons/first_piston", "y", 12)
  hop_on("works_pistons/first_piston")
  hop_on("works_pistons/second_piston")
  wait_for_stop("works_pistons/second_piston", "y", 15)
  hop_on("works_pistons/third_piston")
  wait_for_stop("works_pistons/third_piston", "y", 18)
  jump_to({ 52, 18, 3.5 })
  common.open_chest("works_pistons/key")
  if all then
    common.dash_across({ 50.2, 18, 13.5 }, { 50.6, 2.5 })
    common.open_chest("works_pistons/heart")
    path({ 50.5, 12.6 }, { 51, 9 })
  else
    path({ 51, 5 }, { 51, 8 })
  end
  common.settle()
  fighting.clear_room()
  path({ 50.5, 5 }, { 45.8, 5 }, CORNER)
end

---From the corner to the hall's floor, with a key spent, a key found and the furnace tapped.
function works.foundry(all)
  common.unlock("works_hall/foundry_lock")
  path({ 47, -3 }, { 50.3, -3 }, { 50.3, -5.2 })
  wait_for_stop("works_foundry/crane", "z", -8)
  walk_to({ 50.3, -8.5 })
  wait_for_stop("works_foundry/crane", "z", -16)
  walk_to({ 50.3, -18.8 })
  common.wait_for_lull("works_foundry/steam")
  walk_to({ 50.4, -22 })
  common.open_chest("works_foundry/key")
  path({ 51.5, -22 }, { 58.8, -22 }, { 58.8, -19 }, { 53, -19.2 }, { 50.6, -19.6 })
  if all then common.open_chest("works_foundry/clogs") end
  walk_to({ 50.6, -18.8 })
  wait_for_stop("works_foundry/first_mould", "x", 50.6)
  hop_on("works_foundry/first_mould")
  jump_to({ 50.6, 1.5, -11 })
  wait_for_stop("works_foundry/second_mould", "x", 50.6)
  hop_on("works_foundry/second_mould")
  jump_to({ 50.8, 1.5, -2.5 })
  walk_to({ 53, 4 })
  fighting.clear_room()
  common.pull("works_foundry/tap")
  common.wait_for_gate("works_foundry/tap_gate")
  path({ 53.6, 6.5 }, { 50, 5 }, { 43, 5 })
end

---From the east side of the hall's floor to the corner.
function works.upstairs()
  walk_to(FOOT_OF_STAIRS)
  path({ 46, 8 }, { 45.4, 5 }, CORNER)
end

---From the corner to the Smithy's high door, with a key spent and the hook found.
function works.smithy(all)
  path({ 42, -3.4 }, { 33, -3.6 })
  common.unlock("works_hall/smithy_lock")
  path({ 33, -5 }, { 33, -9 }, { 36, -12 })
  fighting.clear_room()
  wait_for(function() return game:flag("works_smithy_won") end)
  walk_to({ 39, -17 })
  common.open_chest("works_smithy/grapple")
  common.grapple_to("works_smithy/low_hook", { 35, -15 })
  if all then common.open_chest("works_smithy/apron") end
  common.grapple_to("works_smithy/high_hook", { 45.4, -15.8 })
end

---From there to the hall's top gallery, with a key found and the train engaged.
function works.train(all)
  path({ 31.5, -15 }, { 28, -15 })
  if all then
    walk_to({ 28, -20.5 })
    story.read("works_train/page")
  end
  walk_to({ 27, -15 })
  local function catch_the_crane(z)
    wait_for_stop("works_train/crane", "z", z)
    common.grapple_to("crane_hook")
  end
  catch_the_crane(-21)
  common.grapple_to("works_train/far_hook")
  fighting.clear_room()
  walk_to({ 3, -14 })
  common.open_chest("works_train/key")
  common.pull("works_train/clutch")
  common.wait_for_gate("works_train/clutch_gate")
  walk_to({ 4.6, -21 })
  catch_the_crane(-21)
  common.grapple_to("works_train/home_hook")
  path({ 27.2, -9 }, { 27, -3.8 })
end

---From the top gallery down the spiral: to the floor if that is dry, and else to the corner.
function works.cart()
  local cart = thing("works_hall/cart")
  path({ 36, -3.6 }, { 36, 0.2 })
  wait_for(function() return cart:in_state("arrived") end, { limit = 1500 })
  walk_to({ 36.4, -3.4 })
  if not game:flag("works_tapped") then path({ 42, -3.4 }, CORNER) end
end

-- From the corner, and back.
local function see_portrait()
  story.wear("smith")
  walk_to({ 40, -3.4 })
  expect(story.see_portrait("works_hall/portrait"), "the smith's memory")
  path({ 42, -3.4 }, CORNER)
end

local function can_see_portrait()
  for _, slot in ipairs({ "head", "body", "legs" }) do
    if not hero():has_item("smith_" .. slot) then return false end
  end
  return not game:flag("memory_smith")
end

local function step_down_to_floor()
  path({ 42, -3.4 }, { 36.5, -3.4 }, { 36.5, -1 })
  common.settle()
  walk_to({ 36.4, -3.4 })
end

---From before the last gate, and back: up by the lift, for the cape and the portrait.
function works.finds()
  path({ 42, -1 }, { 42, 5 })
  works.upstairs()
  if can_see_portrait() then see_portrait() end
  path({ 42, -3.4 }, { 27, -3.4 })
  common.pull("works_hall/lift_lever")
  walk_to({ 26, -2.8 })
  common.ride_lift("works_hall/lift", 12)
  walk_to({ 26, 4 })
  path({ 26.6, 15 }, { 31, 15.6 })
  common.grapple_to("works_hall/cape_hook", { 33, 15 })
  common.open_chest("works_hall/cape")
  path({ 45, 15 }, { 43, 15.4 })
  common.settle()
  path({ 46, 15 }, { 50, 15 }, { 53, 15 })
  wait_for_stop("works_pistons/first_piston", "y", 12)
  hop_on("works_pistons/first_piston")
  wait_for_stop("works_pistons/first_piston", "y", 6.4)
  path({ 52.6, 14.4 }, { 52, 9 })
  fighting.clear_room({ leaving = 1 })
  path({ 50.5, 5 }, { 45.8, 5 }, CORNER)
  step_down_to_floor()
end

---From before the last gate to the arena's door, with the last key spent.
function works.store()
  path({ 37, -4 }, { 37, -9 })
  common.unlock("works_store/last_lock")
  path({ 37, -11 }, { 37, -15 })
  common.light_lamp("works_store/lamp")
  walk_to({ 32, -15 })
end

---From just inside the arena's far door to the well's floor.
function works.ash_door()
  path({ 13.5, -15 }, { 9.2, -15 }, { 9.2, -5 })
  if not game:flag("works_shortcut") then common.pull("works_ash/lever") end
  common.wait_for_gate("works_ash/gate")
  path({ 9, -2 }, { 9, 2 }, { 7.2, 3 }, { 7, 7.4 }, { 6.4, 10 }, { 9, 13 })
end

---From before the well's east door to the well's floor, with the Spring.
function works.through(all)
  works.clock_in(all)
  works.catwalk()
  works.pistons(all)
  works.foundry(all)
  works.upstairs()
  works.smithy(all)
  works.train(all)
  works.cart()
  if all then works.finds() end
  works.store()
  walk_to({ 28.5, -15 })
  bosses.beat_mainspring()
  works.ash_door()
end

function works.main(all)
  hub.to_works()
  works.through(all)
end

return works
