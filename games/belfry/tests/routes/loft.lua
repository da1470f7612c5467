-- The Loft, by a player's inputs alone. Each leg starts where the one before it ends.
local bosses = require("tests.routes.bosses")
local common = require("tests.routes.common")
local fighting = require("tests.routes.fighting")
local hub = require("tests.routes.hub")
local story = require("tests.routes.story")

local hero, thing = common.hero, common.thing
local loft = {}

local function is_marked(hook) return hero().grapple.target == thing(hook) end

local function throw_when_marked(hook)
  wait_for(function() return is_marked(hook) end, { limit = 120 })
  release()
  press("grapple")
  wait_for("grapple_ended")
end

---Runs east off the Star Walk's island, jumps, dashes, and throws the hook in the air.
function loft.leap_for_the_hook()
  walk_to({ 15, -24 })
  look_at("star_walk/hook")
  hold("up")
  wait_for(function() return hero().position.x > 17.6 end)
  press("jump", 18)
  press("dash")
  throw_when_marked("star_walk/hook")
  common.settle()
end

---Waits for a planet to pass a place on its circle, and jumps on.
function loft.board_a_planet(x, z)
  look_at({ x, 30, z })
  local planet = wait_for(function()
    for i = 1, 4 do
      local one = thing("orrery/planet_" .. i)
      if (one.position - vec(x, 30, z)):length() < 1.5 then return one end
    end
  end)
  hold("up")
  press("jump", 20)
  wait_for(function() return hero():grounded() end)
  release()
  expect(planet:contact(hero()), "she is on the planet")
  return planet
end

---From just inside the door from the well, to the Star Walk's first balcony.
function loft.nursery(all)
  walk_to({ 8, -4 })
  common.light_lamp("nursery/lamp")
  if all then story.talk_to("nursery/verge") end
  common.grapple_to("nursery/hook", { 11, 24, -7 })
  common.dash_across({ 4, 30, -16 }, { 15, 30, -16 })
  walk_to({ { 3, -16.5 }, { 3, -21 } })
end

---To the observatory's north balcony.
function loft.star_walk()
  common.dash_across({ 14, 30, -23.5 }, { 3, 30, -23.5 })
  loft.leap_for_the_hook()
  fighting.clear_room()
  walk_to({ { 39, -20 }, { 39, -16 } })
end

---From the observatory's south balcony, and back.
function loft.slippers()
  walk_to({ 32.5, -3.2 })
  look_at("observatory/hook_hanging")
  throw_when_marked("observatory/hook_hanging")
  throw_when_marked("observatory/hook_high")
  common.settle()
  common.dash_across({ 20, 36, -4 }, { 20, 36, -15 })
  common.open_chest("observatory/chest")
  walk_to({ { 20.5, -5 }, { 25, -6 } })
  common.settle()
  common.grapple_to("observatory/hook", { 31, 24, -11 })
end

---To the orrery's north balcony.
function loft.observatory(all)
  walk_to({ { 33, -15.5 }, { 31, -13 } })
  common.settle()
  fighting.clear_room()
  common.wait_for_gate("observatory/gate_south")
  common.grapple_to("observatory/hook", { 31, 24, -11 })
  if all then loft.slippers() end
  walk_to({ { 33, -2 }, { 33, 3 } })
end

---To the east balcony behind the dial.
function loft.orrery(all)
  local planet = loft.board_a_planet(33, 6.5)
  local function is_south_east() return planet.position.x > 37 and planet.position.z > 21 end
  wait_for(is_south_east, { limit = 1500 })
  common.grapple_to("orrery/hook")
  common.pull("orrery/lever")
  if all then story.read("orrery/page") end
  common.dash_across({ 34, 33, 28 }, { 45, 33, 28 })
  if all then
    common.grapple_to("orrery/hook_sun", { 33, 33, 26.8 })
    common.open_chest("orrery/chest")
    common.grapple_to("orrery/hook", { 34.2, 39, 16.2 })
    common.dash_across({ 34, 33, 28 }, { 45, 33, 28 })
  end
  common.dash_across({ 22, 30, 27 }, { 33, 33, 27.6 })
  fighting.clear_room()
  walk_to({ { 20, 25 }, { 16, 25 } })
end

---To just outside the terrace's door, with the way to the well open.
function loft.dial()
  common.grapple_to("dial/hook_west", { 15, 30, 24 })
  common.pull("dial/lever")
  walk_to({ { 3, 23 }, { 6, 23 } })
  common.settle()
  fighting.clear_room()
  walk_to({ 7, 21.5 })
  common.pull("dial/lever_well")
  walk_to({ { 6, 22 }, { 3, 25 }, { -4, 25 } })
  common.settle()
end

local function owes_a_visit()
  for _, slot in ipairs({ "head", "body", "legs" }) do
    if not hero():has_item("stargazer_" .. slot) then return false end
  end
  return not game:flag("memory_stargazer")
end

local function visit_portrait()
  story.wear("stargazer")
  walk_to({ { -9, 25 }, { -14.5, 22 } })
  expect(story.see_portrait("terrace/portrait"), "the stargazer's memory")
  walk_to({ { -14, 22 }, { -9, 25 } })
end

---To just inside the arena.
function loft.terrace(all)
  if all then
    walk_to({ { -4, 34 }, { 10, 35 } })
    story.read("terrace/page")
    walk_to({ { -4, 34 }, { -4, 25 } })
    if owes_a_visit() then visit_portrait() end
  end
  walk_to({ -8, 24 })
  common.light_lamp("terrace/lamp")
  walk_to({ { -9, 21 }, { -9, 16.5 } })
end

---From just inside the arena's north door, through the nursery, to the well's floor.
function loft.way_home()
  walk_to({ { -9, 1 }, { -9, -3 }, { 9, -3 }, { 9, 2 }, { 2, 2 }, { 2.1, 13 }, { 4.4, 13.4 } })
  walk_to({ { 4.6, 15.6 }, { 9, 16 } })
  hub.down_from_loft()
end

---From the well's floor and back, with the Hand; with `all`, also with every find.
function loft.main(all)
  hub.to_loft()
  walk_to({ 9, -2 })
  loft.nursery(all)
  loft.star_walk()
  loft.observatory(all)
  loft.orrery(all)
  loft.dial()
  loft.terrace(all)
  bosses.beat_sweep()
  loft.way_home()
end

---Nothing here needs a later ability, so this is only for the portrait, by the shortcut.
function loft.later()
  if not owes_a_visit() then return end
  hub.to_loft()
  walk_to({ { 2, 2 }, { 2.1, 13 }, { 4.4, 13.4 }, { 4.6, 15.6 }, { 9, 16 } })
  walk_to({ { 9, 22 }, { 3, 25 }, { -4, 25 } })
  visit_portrait()
  walk_to({ { 3, 25 }, { 9, 22 }, { 9, 16 } })
  hub.down_from_loft()
end

return loft
