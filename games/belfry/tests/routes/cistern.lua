-- The way through the Cistern, by inputs alone. Each leg starts where the one before it ends.
local bosses = require("tests.routes.bosses")
local common = require("tests.routes.common")
local fighting = require("tests.routes.fighting")
local story = require("tests.routes.story")

local cistern = {}
local hero, thing = common.hero, common.thing
local WELL = { 9, 0, 13 }
local BALCONY = { -3, 0, 9 }
local STAIR_FOOT = { -16, -6, 9 }

local function come_from_well() walk_to({ { 4, 11 }, { 2, 9 }, BALCONY }) end

local function rest()
  walk_to({ -3.6, 6 })
  common.light_lamp("stair/lamp")
  walk_to(BALCONY)
end

-- From the balcony and back.
local function visit_portrait()
  if game:flag("memory_ferryman") then return end
  for _, slot in ipairs({ "head", "body", "legs" }) do
    if not hero():has_item("ferryman_" .. slot) then return end
  end
  story.wear("ferryman")
  walk_to({ -3, 3 })
  expect(story.see_portrait("stair/portrait"), "the Ferryman's memory")
  common.settle()
  walk_to(BALCONY)
end

---From the well's floor to the foot of the stair.
function cistern.stair()
  come_from_well()
  rest()
  walk_to(STAIR_FOOT)
end

---Ends just inside the Great Sluice.
function cistern.columns(all)
  walk_to({ -20.5, -6, 9 })
  fighting.clear_room({ leaving = 1 })
  if all then
    walk_to({ -19.2, 5.5 })
    jump_to({ -19.2, -4.5, 1 })
    jump_to({ -19.6, -3, -3 })
    common.open_chest("columns/boots")
    jump_to({ -19.2, -4.5, 1 })
    jump_to({ -19.6, -6, 5.5 })
  end
  walk_to({ { -20.5, 9 }, { -32.5, -6, 9 } })
  fighting.clear_room({ leaving = 1 })
  jump_to({ -36.6, -6, 9 })
  common.pull("columns/lever")
  common.wait_for_gate("columns/gate")
  jump_to({ -33, -6, 9 })
  walk_to({ -33, 4 })
  fighting.clear_room({ leaving = 1 })
  jump_to({ -33, -6, -1 })
  fighting.clear_room()
  walk_to({ -33, -6, -7.6 })
end

---Ends on the floor of the drained room.
function cistern.drain()
  walk_to({ { -40.4, -8.4 }, { -40.4, -13 } })
  common.pull("sluice/lever")
  wait_for(function() return thing("sluice/water").position.y < -12 end)
  walk_to({ { -40.4, -8.4 }, { -32, -8 }, { -23, -8 }, { -23, -12, -13.4 } })
end

---Ends just before the Wheelhouse's door.
function cistern.sluice(all)
  cistern.drain()
  if all then
    common.push_block("sluice/block", { -22.9, -15 })
    walk_to({ -25.5, -15 })
    jump_to({ -22.9, -10.5, -15 })
    jump_to({ -20.6, -9, -15.4 })
    common.open_chest("sluice/coat")
    walk_to({ { -20.6, -15 }, { -20.6, -12.6 } })
    common.settle()
    walk_to({ { -25.5, -12.6 }, { -25.5, -15 } })
  end
  common.push_block("sluice/block", { -24.5, -15 }, all)
  common.push_block("sluice/block", { -24.5, -12 })
  common.wait_for_gate("sluice/gate")
  walk_to({ { -22.8, -13.4 }, { -20, -12, -11 } })
end

---Ends on the gallery, with the dash in hand and the shortcut open.
function cistern.wheelhouse()
  walk_to({ -14.5, -12, -11 })
  fighting.clear_room()
  wait_for(function() return game:flag("cistern_lift") end)
  walk_to({ -12.4, -5.4 })
  common.ride_lift("wheelhouse/lift", -6)
  walk_to({ -16.2, -6, -2.8 })
  common.open_chest("wheelhouse/dash")
  walk_to({ -16, -2 })
  common.pull("wheelhouse/lever")
  common.wait_for_gate("wheelhouse/gate")
  walk_to({ -17, -6, -2 })
end

---From the gallery and back: by the shortcut to the Smith's kerchief, and to the portrait.
function cistern.look_back()
  walk_to({ { -17, 1.6 }, { -16, 2.4 }, STAIR_FOOT, { -20.5, 9 } })
  fighting.clear_room({ leaving = 1 })
  walk_to({ { -20.5, 22 }, { -27, -3, 21.6 } })
  common.dash_across({ -38, -3, 21.6 })
  common.open_chest("columns/kerchief")
  common.dash_across({ -28, -3, 21.6 }, { -39, 21.6 })
  walk_to({ { -20.5, 22 }, { -20.5, 9 }, BALCONY })
  rest()
  visit_portrait()
  walk_to({ STAIR_FOOT, { -16, 2.4 }, { -17, 1.6 }, { -17, -6, -2 } })
end

---From the gallery, over the channel, to the first quay of the Mill Race.
function cistern.channel()
  walk_to({ { -15, -3 }, { -12.4, -3 }, { -12.4, -7 } })
  common.settle()
  fighting.clear_room()
  common.dash_across({ -2, -12, -15 }, { -13.5, -12, -15 })
  walk_to({ { 1, -15 }, { 1, -12, -17.6 } })
end

---Ends just inside the room under the well.
function cistern.race(all)
  common.dash_across({ 12, -12, -18 })
  fighting.clear_room({ leaving = 2 })
  walk_to({ 15, -21 })
  common.pull("race/lever")
  wait_for(function() return thing("race/raft_1").position.y > -12.01 end)
  common.dash_across({ 25.6, -12, -18 }, { 15, -18 })
  common.dash_across({ 25.6, -12, -8 }, { 25.6, -19 })
  jump_to({ 25.6, -12, -2.4 })
  fighting.clear_room()
  if all then
    common.dash_across({ 4, -12, -1.2 }, { 15, -1.2 })
    common.open_chest("race/heart")
    common.dash_across({ 14, -12, -1.4 }, { 3, -1.2 })
  end
  walk_to({ { 15, -2 }, { 15, -12, 2.2 } })
end

local function wait_for_weight(id, height)
  local weight = thing(id)
  wait_for(function()
    return math.abs(weight.position.y - height) < 0.01 and weight.waypoints.pause_left > 100
  end, { limit = 1200 })
end

---Ends at the lamp before the arena.
function cistern.weights(all)
  wait_for_weight("weights/low_weight", -12)
  common.dash_across({ 4, -12, 2.4 })
  walk_to({ 3, 3 })
  wait_for_weight("weights/low_weight", -9)
  jump_to({ 2.6, -9, 7.4 })
  fighting.clear_room()
  if all then story.read("weights/page") end
  walk_to({ 3, 10.6 })
  wait_for_weight("weights/high_weight", -9)
  jump_to({ 3.2, -9, 15.4 })
  wait_for_weight("weights/high_weight", -6)
  common.dash_across({ 14, -6, 15.6 })
  walk_to({ { 17, 15 }, { 21, 15 }, { 21, -12, 27 } })
  common.light_lamp("weights/lamp")
end

function cistern.plumb()
  walk_to({ { 20, 27 }, { 16.5, -12, 27 } })
  bosses.beat_plumb()
end

---From the arena's far door to the well's floor.
function cistern.hoist()
  walk_to({ { -1.5, 27 }, { -3, -12, 25.6 } })
  common.ride_lift("hoist/lift", 0)
  walk_to({ { -5.6, 20.4 }, { -3.6, 0, 20 } })
  common.pull("hoist/lever")
  common.wait_for_gate("hoist/gate")
  walk_to({ { -2.6, 20.6 }, { -1, 21 }, { 2, 0, 21 } })
  fighting.clear_room()
  walk_to({ { 9, 21 }, WELL })
end

---From the well's floor and back to it, with the Weight in hand.
---@param all boolean? Also takes every find that can be had without the hook.
function cistern.main(all)
  cistern.stair()
  cistern.columns(all)
  cistern.sluice(all)
  cistern.wheelhouse()
  if all then cistern.look_back() end
  cistern.channel()
  cistern.race(all)
  cistern.weights(all)
  cistern.plumb()
  cistern.hoist()
end

---From the well's floor and back, with the hook: the page over the arch, and the portrait.
function cistern.later()
  come_from_well()
  common.grapple_to("stair/hook", { -5, 9 })
  story.read("stair/page")
  walk_to({ -13, 9 })
  common.settle()
  walk_to(BALCONY)
  visit_portrait()
  walk_to({ { 2, 9 }, { 4, 11 }, WELL })
end

return cistern
