-- One whole game, in which Tansy both dies and quits at every lamp, after every key, ability and
-- part, and in each warden's second round. The test deals the fatal blows; all else is by inputs.
local bosses = require("tests.routes.bosses")
local cistern = require("tests.routes.cistern")
local common = require("tests.routes.common")
local hub = require("tests.routes.hub")
local loft = require("tests.routes.loft")
local works = require("tests.routes.works")

local hero, thing = common.hero, common.thing
local KEPT = { "small_key", "dash", "grapple", "weight", "spring", "hand" }
local CUT_SHORT = {}
local last_rest
local setbacks = 0

local function die()
  wait_for(function() return hero().health.invulnerable_left == 0 end)
  hero():damage({ amount = 99 })
  wait_for(function() return hero().health.dead end, { limit = 10 })
  wait_for(function() return hero() and not hero().health.dead end)
end

-- As by closing the window: the pause menu would save first.
local function quit_and_continue()
  restart()
  wait_for(function() return world.find("title_screen") end)
  choose("continue")
  wait_for(hero)
end

local function belongings()
  local counts = {}
  for _, item in ipairs(KEPT) do counts[item] = hero():count_of(item) end
  return counts
end

local function set_back(mishap)
  release()
  wait_for(function() return not hero():in_cutscene() end)
  local before = belongings()
  mishap()
  common.settle()
  expect_near(hero(), last_rest, 1, "her place")
  expect_equal(belongings(), before, "her belongings")
  expect_above(hero().health.current, 0, "health")
  setbacks = setbacks + 1
end

-- The routes go over old ground here, so they pass what is done already.
local function pass_if(value, name)
  local use = common[name]
  common[name] = function(which)
    if not thing(which).blackboard[value] then return use(which) end
    if name == "open_chest" then walk_to(thing(which)) end
  end
end

local light_lamp, open_chest = common.light_lamp, common.open_chest
---@diagnostic disable-next-line: duplicate-set-field
function common.light_lamp(lamp)
  light_lamp(lamp)
  last_rest = hero().position:copy()
  set_back(quit_and_continue)
  set_back(die)
end

---@diagnostic disable-next-line: duplicate-set-field
function common.open_chest(chest)
  open_chest(chest)
  set_back(die) -- which writes no save, so she then continues from the chest's own
  set_back(quit_and_continue)
  error(CUT_SHORT)
end

pass_if("open", "open_chest")
pass_if("open", "unlock")
pass_if("on", "pull")

-- Starts over from the lamp after each chest.
local function persevere(legs)
  repeat
    local is_through, problem = pcall(legs)
    if not is_through and problem ~= CUT_SHORT then error(problem, 0) end
  until is_through
end

local function face_warden(approach, beat)
  for _, mishap in ipairs({ quit_and_continue, die }) do
    approach()
    race(beat, function()
      local warden = thing(rooms.current() .. "/warden")
      wait_for(function() return warden.blackboard.round == 2 end, { limit = 3600 })
    end)
    set_back(mishap)
  end
  approach()
  -- Victory is a place of rest too.
  parallel(beat, function()
    wait_for("rested", hero(), { limit = 10800 })
    last_rest = hero().position:copy()
  end)
  set_back(quit_and_continue)
  set_back(die)
  beat()
end

local function through_cistern()
  cistern.stair()
  persevere(function()
    if hero():has_item("dash") then
      walk_to({ { -3, 9 }, { -16, -6, 9 } })
    end
    cistern.columns()
    if hero():has_item("dash") then
      walk_to({ { -32, -8 }, { -23, -8 }, { -23, -13.4 }, { -20, -12, -11 } })
    else
      cistern.sluice()
    end
    cistern.wheelhouse()
  end)
  cistern.channel()
  cistern.race()
  cistern.weights()
  face_warden(function() walk_to({ { 20, 27 }, { 16.5, -12, 27 } }) end, bosses.beat_plumb)
  cistern.hoist()
end

local function through_works()
  hub.to_works()
  works.clock_in()
  persevere(function()
    walk_to({ { 21.5, 9 }, { 26, 9 } })
    works.catwalk()
    works.pistons()
    if not game:flag("works_tapped") then
      works.foundry()
      works.upstairs()
    end
    works.smithy()
    works.train()
  end)
  works.cart()
  works.store()
  face_warden(function() walk_to({ { 32, -15 }, { 28.5, -15 } }) end, bosses.beat_mainspring)
  works.ash_door()
end

local function through_loft()
  hub.to_loft()
  walk_to({ 9, -2 })
  for _, leg in ipairs({ "nursery", "star_walk", "observatory", "orrery", "dial", "terrace" }) do
    loft[leg]()
  end
  face_warden(function() walk_to({ { -9, 21 }, { -9, 16.5 } }) end, bosses.beat_sweep)
  loft.way_home()
end

test("neither dying nor quitting keeps her from the ending", { limit = 90000 }, function()
  hub.start()
  through_cistern()
  through_works()
  through_loft()
  expect_equal(setbacks, 2 * (7 + 5 + 6), "setbacks: at lamps, at chests and at wardens")
  expect_equal(hub.finish(), "six_oclock")
end)
