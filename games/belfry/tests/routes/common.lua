-- What routes do with the tower's things, by a player's inputs alone. A thing is an entity or its
-- id, as in "well/lift"; a place is {x, y, z}. Each helper walks in a straight line, and ends with
-- Tansy standing and the controls hers again.
local common = {}

function common.hero() return world.find("player") end
local hero = common.hero

function common.thing(which)
  if type(which) ~= "string" then return which end
  return expect(world.find(which), "a thing called " .. which)
end
local thing = common.thing

local function level_distance(place, entity)
  local at = entity.position
  return math.sqrt((place[1] - at.x) ^ 2 + (place[#place] - at.z) ^ 2)
end

-- Sits out a held-up item or a look at a gate.
function common.settle()
  wait_ticks(3)
  wait_for(function() return not hero():in_cutscene() and hero():grounded() end)
end

local function use(which)
  local used = thing(which)
  interact(used)
  common.settle()
  return used
end

function common.pull(lever)
  lever = thing(lever)
  local was_on = lever.blackboard.on
  use(lever)
  expect(lever.blackboard.on ~= was_on or lever.blackboard.seconds > 0, "the lever has moved")
end

function common.open_chest(chest) expect(use(chest).blackboard.open, "the chest is open") end

function common.light_lamp(lamp) expect(use(lamp).blackboard.lit, "the lamp is lit") end

function common.unlock(door)
  expect(use(door).blackboard.open, "the door is unlocked")
  wait(0.45)
end

function common.wait_for_gate(gate)
  wait_for(function() return thing(gate).blackboard.open end)
  common.settle()
end

-- Until a lift rests at a height, or at a place, with time left to step on.
local function wait_for_lift(lift, stop, state)
  wait_for(function()
    if not lift:in_state(state) then return false end
    if type(stop) == "number" then return math.abs(lift.position.y - stop) < 0.5 end
    return level_distance(stop, lift) < 1 and math.abs(lift.position.y - stop[2]) < 0.5
  end, { limit = 3600 })
end

-- Stand beside the lift's stop first. `to` is the height or the place at which to end, still on
-- board; without it, the next stop. `from` is the place where it stops here, which only a lift that
-- goes sideways needs.
function common.ride_lift(lift, to, from)
  lift = thing(lift)
  if not (lift:contact(hero()) and hero():grounded()) then
    wait_for_lift(lift, from or hero().position.y, "waiting")
  end
  walk_to({ lift.position.x, lift.position.z }, { within = 0.6 })
  wait_for(function() return lift:in_state("moving") end)
  if to then return wait_for_lift(lift, to, "arrived") end
  wait_for(function() return lift:in_state("arrived") end, { limit = 3600 })
end

-- From a run-up at `from`, if that is given, over a dash gap.
function common.dash_across(to, from)
  if from then walk_to(from) end
  jump_to(to, { dash = true })
end

function common.grapple_to(hook, from)
  if from then walk_to(from) end
  grapple_to(thing(hook))
  common.settle()
end

local function steer(x, z)
  local turn = math.rad(hero().orbit_camera.turn)
  local ahead = x * math.sin(turn) + z * math.cos(turn)
  local left = x * math.cos(turn) - z * math.sin(turn)
  for action, amount in pairs({ up = ahead, down = -ahead, left = left, right = -left }) do
    hold(action, math.floor(math.max(amount, 0) * 100 + 0.5))
  end
end

-- Pushes it along x or z, whichever is farther, until it is level with the place. Tansy goes round
-- to the proper side, which needs a metre of room about the block. With `pulls` she takes the near
-- side, and walks backward.
function common.push_block(block, to, pulls)
  block = thing(block)
  local at, here = block.position:copy(), hero().position:copy()
  local dx, dz = to[1] - at.x, to[#to] - at.z
  local x, z = 0, 0
  if math.abs(dx) > math.abs(dz) then x = dx > 0 and 1 or -1 else z = dz > 0 and 1 or -1 end
  local side = pulls and 1.4 or -1.4
  local function beside(along, across)
    return { at.x + x * along + z * across, at.z + z * along + x * across }
  end
  local along = (here.x - at.x) * x + (here.z - at.z) * z
  local across = (here.x - at.x) * z + (here.z - at.z) * x
  if along * side < 1.5 then
    local round = across < 0 and -1.4 or 1.4
    if math.abs(across) < 1.1 then walk_to(beside(along, round)) end
    walk_to(beside(side, round))
  end
  walk_to(beside(side, 0))
  walk_to(block)
  hold("confirm")
  wait_for("grabbed", block, { limit = 10 })
  wait_for(function()
    steer(x, z)
    local now = block.position
    return (to[1] - now.x) * x + (to[#to] - now.z) * z < 0.05 or now.y < at.y - 0.3
  end, { limit = 1200 })
  release()
  common.settle()
end

-- One blow at it, as for a lever.
function common.strike(target)
  walk_to(thing(target), { within = 1.3 })
  press("attack")
  wait(0.45)
end

-- A pot, a crate or a cracked wall.
function common.smash(target)
  target = thing(target)
  for _ = 1, 6 do
    if not target.alive then return end
    walk_to(target)
    press("attack")
    wait(0.45)
  end
  expect(not target.alive, "it is broken")
end

-- Until spikes or steam have just stopped.
function common.wait_for_lull(hazard) wait_for("state_entered", thing(hazard), "resting") end

-- Puts on what she has of a set, through the pause menu.
function common.wear(set)
  press("menu")
  choose("inventory")
  for _, slot in ipairs({ "head", "body", "legs" }) do
    local piece = set .. "_" .. slot
    if hero():has_item(piece) and hero():item_in(slot) ~= piece then choose(piece) end
  end
  press("cancel")
  press("cancel")
  wait_ticks(2)
end

return common
