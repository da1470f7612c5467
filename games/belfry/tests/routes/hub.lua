-- The way through the hub, by inputs alone. Legs start and end at MIDDLE unless they say otherwise.
local common = require("tests.routes.common")
local fighting = require("tests.routes.fighting")
local story = require("tests.routes.story")

local hub = {}
local hero, thing = common.hero, common.thing
local MIDDLE = { 9, 0, 13 }
local NAVE = { 9, 0, 24 }

local function enter_nave()
  walk_to(NAVE)
  fighting.clear_room()
end

---From where a game starts, over the luggage and through the nave.
function hub.walk_in()
  walk_to({ 9, 0, 35 })
  jump_to({ 9, 33 })
  enter_nave()
  walk_to({ { 9, 15 }, { 5.6, 13 } })
  common.light_lamp("well/lamp")
  walk_to(MIDDLE)
end

---From the title.
function hub.start()
  story.begin()
  hub.walk_in()
end

---Puts each part that she carries in its socket.
function hub.bring_home()
  for _, part in ipairs({ "weight", "spring", "hand" }) do
    if hero():has_item(part) then
      local socket = thing("well/" .. part .. "_socket")
      walk_to({ socket.position.x, socket.position.z + 1.8 })
      story.talk_to(socket)
      common.settle()
      expect(game:flag(part .. "_home"), part .. " is home")
    end
  end
  walk_to(MIDDLE)
end

local function ride(lift, height)
  wait_for(function() return lift.position.y > height - 0.01 end, { limit = 900 })
  common.settle()
end

local function take_hoist(id, doorstep, height)
  local hoist = thing(id)
  walk_to({ { 9, 16 }, doorstep })
  wait_for(function() return hoist.position.y < 0.15 end)
  walk_to({ hoist.position.x, hoist.position.z }, { within = 0.7 })
  ride(hoist, height)
end

---Up the stairs and over the wheels. Ends at the near side of the dash gap.
function hub.to_gap()
  walk_to({ { 13, 13.2 }, { 16.3, 13.8 }, { 16.3, 2.2 }, { 15.4, 4.5, 2 } })
  for i = 0, 2 do jump_to({ 12.4 - 3.4 * i, 5.25 + 0.75 * i, 1.9 }) end
  jump_to({ 1.8, 7.5, 1.9 })
  walk_to({ 1.8, 12, 13 })
end

---Ends just before the door of the Works, at [16, 12, 9].
function hub.to_works()
  hub.bring_home()
  if game:flag("works_hoist") then
    take_hoist("well/works_hoist", { 13.6, 16.2 }, 12)
  else
    hub.to_gap()
    common.dash_across({ 14, 12, 13 })
    common.pull("well/works_lever")
  end
  walk_to({ { 15.9, 13 }, { 16, 12, 9 } })
end

---From before the door of the Works to the lever at 24 m.
function hub.hooks()
  common.grapple_to("well/hook_1", { 15.5, 12, 5.6 })
  walk_to({ 3, 16.5, 1.9 })
  jump_to({ 7.1, 17.3, 1.9 })
  jump_to({ 10.9, 18.1, 1.9 })
  jump_to({ 15, 18.9, 1.9 })
  common.grapple_to("well/hook_2", { 15.8, 18.9, 2.8 })
  common.grapple_to("well/hook_3", { 15, 19.5, 14.2 })
  common.pull("well/loft_lever")
end

---Ends just before the door of the Loft, at [9, 24, 2].
function hub.to_loft()
  hub.bring_home()
  if game:flag("loft_hoist") then
    take_hoist("well/loft_hoist", { 4.4, 16.2 }, 24)
  else
    hub.to_works()
    hub.hooks()
  end
  walk_to({ { 2.1, 13 }, { 2, 2 }, { 9, 24, 2 } })
end

---From inside the Loft's way out, at [9, 24, 16], off the gallery's end.
function hub.down_from_loft()
  walk_to({ { 7.2, 15.6 }, { 7.4, 13.6 } })
  common.settle()
  walk_to(MIDDLE)
end

-- These three start and end in the middle of the nave.
local function lodge_finds()
  local wants_loft = hero():has_item("grapple") and not game:flag("page_hub_2")
  if game:flag("page_hub_1") and not wants_loft then return end
  walk_to({ { 16, 24.4 }, { 17, 25 }, { 22, 25 } })
  if not game:flag("page_hub_1") then
    story.read("lodge/page_1")
    walk_to({ { 25, 28 }, { 27, 28.3 } })
    common.open_chest("lodge/chest")
    walk_to({ 24.6, 27.8 })
  end
  if wants_loft then
    common.grapple_to("lodge/hook", { 24, 0, 27.4 })
    story.read("lodge/page_2")
    walk_to({ { 24, 19.8 }, { 24, 23 } })
    common.settle()
  end
  walk_to({ { 22, 25 }, { 17, 25 }, { 16, 24.4 }, NAVE })
end

---From the middle of the nave, up the packing cases to the near half of the balcony.
function hub.to_balcony()
  walk_to({ 5.6, 0, 24 })
  jump_to({ 3.3, 1.2, 24 })
  jump_to({ 1.3, 2.4, 24 })
  jump_to({ 1.3, 3.6, 26 })
  jump_to({ 1.3, 4.8, 28.4 })
  jump_to({ 3.4, 6, 28.5 })
end

local function nave_find()
  if not hero():has_item("dash") or thing("nave/chest").blackboard.open then return end
  hub.to_balcony()
  common.dash_across({ 14, 6, 28.5 })
  common.open_chest("nave/chest")
  walk_to({ { 12.6, 28.2 }, { 10.5, 27 } })
  common.settle()
  walk_to(NAVE)
end

local function porch_find()
  if not hero():has_item("grapple") or thing("porch/chest").blackboard.open then return end
  common.grapple_to("porch/hook", { 9, 0, 30.6 })
  common.open_chest("porch/chest")
  walk_to({ { 9, 40.6 }, { 9, 36 } })
  common.settle()
  jump_to({ 9, 33 })
  walk_to(NAVE)
end

---Takes every find in the lodge, the nave and the porch that her abilities allow.
function hub.finds()
  enter_nave()
  lodge_finds()
  nave_find()
  porch_find()
  walk_to(MIDDLE)
end

---Brings the parts home and rides up. Ends in the belfry, on the lift.
function hub.to_belfry()
  hub.bring_home()
  walk_to({ 9, 9.5 })
  wait_ticks(2)
  press("confirm")
  ride(thing("well/great_lift"), 36)
end

---Rings the bell, and sits through the ending.
---@return "six_oclock"|"one_minute_more" ending
---@return string[] texts What was said in it.
function hub.finish()
  hub.to_belfry()
  story.talk_to("belfry/hesper")
  return story.ring_the_bell()
end

return hub
