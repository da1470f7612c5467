-- Each stat that a card can change makes a difference in play. Luck and slots are in upgrades.lua.
local book = require("scripts.spells.book")
local glimmers = require("scripts.glimmers")
local range = require("tests.support.range")
local ring = require("tests.support.ring")
local wording = require("tests.support.wording")

local practice = ring.practice

local ADDS = { count = 1, pierce = 1, burn = 4, slow = 14, mend = 10, length = 4 }
local NOISE = 0.08 -- the share by which two trials may differ for no reason
local SEEN_IN = { slow = "slowed", mend = "health" }

for _, file in ipairs(assets.list("spell")) do
  local key = file:match("([^/]+)%.spell%.json$")
  test("each stat of " .. key .. " makes it do more", practice, function()
    local spell = range.arm(key)
    local plain = range.trial(key)
    expect_above(plain.damage, 0)
    expect_near(range.trial(key).damage, plain.damage, NOISE * plain.damage, "a second trial")
    for _, stat in ipairs(spell.stats) do
      -- These two tell only where worries can move, or stand far apart.
      if stat ~= "pull" and stat ~= "leap" then
        local options = stat == "mend" and { health = 1 }
          or stat == "seconds" and { seconds = 1.5 * spell.delivery.seconds } or nil
        local before, measure = options and range.trial(key, options) or plain, SEEN_IN[stat]
        spell.entity:modify(stat, ADDS[stat] and { add = ADDS[stat] } or { percent = 100 })
        measure = measure or "damage"
        local least = before[measure] * (1 + NOISE)
        expect_above(range.trial(key, options)[measure], least, measure .. " by " .. stat)
        spell.entity:unmodify()
      end
    end
  end)
end

local function more_damage(key)
  return function() return range.trial(key).damage end
end

local function less_damage(key)
  return function() return -range.trial(key).damage end
end

local function travel(edie, act)
  edie.transform.position = vec(0, 0, 0)
  hold("right")
  act()
  release()
  local distance = edie.position:length()
  wait(2.1)
  return distance
end

local function gathered(edie, x, act)
  local before = edie.blackboard.glimmers
  edie.transform.position = vec(0, 0, 0)
  glimmers.reset()
  glimmers.drop(vec(x, 0, 0), 1)
  act()
  wait(1)
  return edie.blackboard.glimmers - before
end

local function health_after(edie, act)
  edie.health.current = 50
  act()
  wait(2.1)
  return edie.health.current
end

local function blinks(edie, times)
  return travel(edie, function()
    for _ = 1, times do press("blink") wait(0.55) end
  end)
end

-- By stat: what is added to it, and a measure of play that must then rise.
local trials = {
  power = { 0.1, more_damage("fireball") },
  haste = { 0.5, more_damage("fireball") },
  area = { 0.5, more_damage("fireball") },
  duration = { 0.3, more_damage("beam") },
  extra = { 1, more_damage("chain") },
  restless = { 1, less_damage("fireball") },
  single_minded = { 1, less_damage("chain") },
  short_sighted = { 6, less_damage("beam") },
  far_sighted = { 50, less_damage("fireball") },
  scorch = { 8, function() return -range.trial("fireball").health end },
  speed = { 0.5, function(edie) return travel(edie, function() wait(1) end) end },
  rooted = { 1, function(edie) return -travel(edie, function() press("cast", 30) end) end },
  blink_time = { -1, function(edie) return blinks(edie, 3) end },
  unblinking = { 1, function(edie) return -blinks(edie, 1) end },
  blink_toll = { 4, function(edie) return -health_after(edie, function() press("blink") end) end },
  regain = { 0.4, function(edie) return health_after(edie, wait) end },
  max_health = { 15, function(edie) return health_after(edie, function() edie:heal() end) end },
  armour = { 1, function(edie)
    return health_after(edie, function() edie:damage({ amount = 10 }) end)
  end },
  pickup = { 1, function(edie) return gathered(edie, 3, wait) end },
  fading = { 4, function(edie)
    return -gathered(edie, 6, function() wait(4.2) walk_to({ 6, 0 }) end)
  end },
}

for stat in pairs(wording.stats.edie) do
  if stat ~= "luck" and stat ~= "slots" then
    test("Edie's " .. stat .. " tells in play", practice, function()
      wait_ticks(2)
      local edie, amount, measure = world.find("player"), table.unpack(trials[stat])
      local before = measure(edie)
      expect_near(measure(edie), before, 0.05, "a second trial, with nothing changed")
      edie:modify(stat, { add = amount })
      expect_above(measure(edie), before + 0.3)
    end)
  end
end

test("a longer leap crosses a wider gap", practice, function()
  local spell = range.arm("chain")
  range.dummy(2, 0)
  local far = range.dummy(6.5, 0)
  wait(1)
  expect_equal(range.lost(far), 0)
  spell.entity:modify("leap", { add = 1 })
  wait(1.5)
  expect_above(range.lost(far), 0)
end)

test("a pull huddles those in the frost", practice, function()
  local spell = range.arm("frost")
  local one, other = range.dummy(5, 0), range.dummy(5, 2.4)
  wait(4.5)
  expect_near(ring.apart(one, other), 2.4, 0.01)
  spell.entity:modify("pull", { add = 4 })
  wait(3)
  expect_below(ring.apart(one, other), 1.3)
end)

test("the restless still cast as they run, and the rooted run again", practice, function()
  wait_ticks(2)
  local edie = world.find("player")
  edie:modify("restless", { add = 1 })
  hold("right")
  press("cast", 10)
  expect_above(book.known[1].ready_in, 0)
  edie:modify("rooted", { add = 1 })
  press("cast", 30)
  wait(0.5)
  expect_equal(edie.body.motion, "run")
end)
