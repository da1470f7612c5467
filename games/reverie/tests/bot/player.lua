-- A bot that plays a dream with the keys and the mouse, as a fair player might. It looks at the
-- screen four times a second, is a moment late in acting on that, and aims a little astray.
local cards = require("tests.bot.cards")
local feet = require("tests.bot.feet")
local sight = require("tests.bot.sight")

local player = {}

local LOOK_EVERY = 15 -- ticks
local REACTION = 8 -- ticks from a look to what its hands do about it
local WOBBLE = 0.12 -- how far its aim strays, as a share of the distance
local SHOT_SPEED, REACH = 15, 11 -- of the fireball
local PRESSING = 4 -- metres, within which the nearest worry comes before any other
local FIRST = { grudge = 3, mare = 2, whisper = 1 }

local function quarry(view)
  local best = view.worries[1]
  if not best or best.distance < PRESSING then return best end
  for _, worry in ipairs(view.worries) do
    local sooner = (FIRST[worry.name] or 0) > (FIRST[best.name] or 0)
    if sooner and worry.distance < REACH then best = worry end
  end
  return best
end

-- It leads the worry a little, and takes the tick in which the keys go down.
local function aim(view)
  local worry = quarry(view)
  if not worry then
    release("cast")
    return wait()
  end
  local lead = 0.5 * worry.distance / SHOT_SPEED
  local stray = WOBBLE * math.sin(2.4 * view.count) -- math.random would draw from the game's stream
  local x = worry.x + worry.speed_x * lead - worry.z * stray
  local z = worry.z + worry.speed_z * lead + worry.x * stray
  hold("cast")
  aim_at(vec(view.x + x, 0, view.z + z))
end

local function is_over(edie)
  return edie.health.dead or game.blackboard.run_won
end

---Plays until the dream is lost or won. Both options may be left out: `stop_if` ends it sooner, and
---`feet` takes the place of `feet.choose`.
function player.dream(options)
  local choose_way = options and options.feet or feet.choose
  local stop_if = options and options.stop_if or function() end
  local edie, view = wait_for(function() return world.find("player") end), nil
  while not (is_over(edie) or stop_if()) do
    if world.find("cards") then cards.take() end
    view = sight.look(edie, view)
    local way, blinks = choose_way(view)
    wait_ticks(REACTION)
    release()
    for _, key in ipairs(way) do hold(key --[[@as string]]) end
    aim(view)
    if blinks then hold("blink") end
    wait_ticks(LOOK_EVERY - REACTION - 1)
  end
  release()
end

---Stands there, taking any cards that come, until the worries wake her.
function player.give_up()
  local edie = world.find("player")
  while not edie.health.dead do
    if world.find("cards") then cards.take() end
    wait_ticks(LOOK_EVERY)
  end
end

return player
