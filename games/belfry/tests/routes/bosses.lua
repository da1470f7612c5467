-- Beats the three wardens by inputs alone. Each route starts just inside the arena's south door,
-- and ends just inside its north door with the part in hand. Places come from what is in the
-- arena, so it may be anywhere and turned any way.
local fighting = require("tests.routes.fighting")

local bosses = {}

local LIMIT = 3 * 60 * 60

local function hero() return world.find("player") end
local function thing(id) return world.find(rooms.current() .. "/" .. id) end
local function level(way) return vec(way.x, 0, way.z) end
local function way_to(place) return level(place - hero().position) end
local function beside(way) return vec(way.z, 0, -way.x) end

local function facing(entity)
  local turn = math.rad(entity.orientation.turn)
  return vec(math.sin(turn), 0, math.cos(turn))
end

local function head_for(place)
  local way = way_to(place)
  fighting.steer(way:length() > 0.15 and way * 1.5 or nil)
end

local function strike(target, reach)
  if way_to(target):length() > reach or not hero().body.grounded then return head_for(target) end
  fighting.swing_at(target)
end

-- The button stays down while she rises, for the whole height.
local function jump_if(is_needed)
  local body = hero().body
  if body.velocity.y <= 0 then release("jump") end
  if body.grounded and is_needed then
    if input.held("jump") then wait() end
    hold("jump")
  end
end

local function strike_from_deck(warden, reach)
  if hero().position.y > warden.position.y + 2.5 then return strike(warden, reach) end
  if not warden.blackboard.open or not hero().body.grounded then return fighting.steer() end
  local ring = world.find("warden_ring")
  if way_to(ring):length() < 2.5 then
    return fighting.steer(level(ring.position - warden.position))
  end
  release()
  look_at(ring)
  if hero().grapple.target == ring then
    press("grapple")
    wait_for(function() return hero().grapple.stage == "ready" and hero().body.grounded end)
  end
end

local function fight(part, act)
  local warden, middle = thing("warden"), thing("middle")
  for _ = 1, LIMIT do
    if not warden or not warden.alive or warden.health.dead then break end
    assert(not hero().health.dead, "the hero has died in round " .. warden.blackboard.round)
    if warden:in_state("asleep") then
      head_for(middle)
    elseif warden:in_state("waking") then
      fighting.steer()
    else
      act(warden, middle)
    end
    wait()
  end
  release()
  wait_for(function() return not thing("warden") end)
  wait_for(function()
    head_for(middle)
    return hero():has_item(part)
  end)
  release()
  wait_ticks(10)
  wait_for(function() return not hero():in_cutscene() and thing("way_out").blackboard.open end)
  local north = level(thing("way_out").position - middle.position):unit()
  walk_to(middle.position + north * 7.7)
end

local function is_shot_near(distance)
  for shot, projectile in world.each("projectile") do
    local way = way_to(shot)
    if way:length() < distance and way:dot(projectile.velocity) < 0 then return true end
  end
end

local function next_sluice()
  for _, side in ipairs({ "first", "west", "east" }) do
    local sluice = thing(side .. "_sluice")
    if not sluice.blackboard.spent then return sluice, thing(side .. "_valve") end
  end
end

local function against_plumb(plumb, middle)
  local sluice, valve = next_sluice()
  local is_falling = plumb:in_state("warn") or plumb:in_state("attack")
  jump_if(is_shot_near(1.8))
  if plumb:in_state("open") then
    strike(plumb, 2.9)
  elseif is_falling then
    local inward = level(middle.position - plumb.position)
    head_for(plumb.position + (inward:length() > 0.5 and inward:unit() or vec(1, 0, 0)) * 3.2)
  elseif sluice.blackboard.armed then
    head_for(sluice)
  else
    strike(valve, 1.7)
  end
end

local function next_furnace()
  local side = thing("west_furnace").blackboard.choked and "east" or "west"
  return thing(side .. "_furnace"), thing(side .. "_damper")
end

-- Straight there, unless that leads through the warden.
local function skirt(warden, place)
  local way, to_warden = way_to(place), way_to(warden)
  if to_warden:length() > 3.6 or to_warden:unit():dot(way:unit()) < 0.3 or way:length() < 1 then
    return head_for(place)
  end
  local aside = beside(to_warden:unit())
  fighting.steer(aside:dot(way) < 0 and aside * -1 or aside)
end

local function leave_lane(warden)
  local aside = beside(facing(warden))
  local off = -way_to(warden):dot(aside)
  local way = off < 0 and aside * -1 or aside
  local there = warden.position + facing(warden) * -way_to(warden):dot(facing(warden)) + way * 3
  if not world.is_free(there + vec(-0.3, 0.5, -0.3), there + vec(0.3, 1, 0.3), { mask = "world" })
    or rooms.at(there + vec(0, 1, 0)) ~= rooms.current() then
    return fighting.steer(way * -1)
  end
  fighting.steer(math.abs(off) < 2.9 and way or nil)
end

local function against_mainspring(spring)
  local furnace, damper = next_furnace()
  if spring:in_state("open") then
    strike_from_deck(spring, 9)
  elseif spring:in_state("warn") or spring:in_state("attack") then
    leave_lane(spring)
  elseif furnace.blackboard.armed and not spring:in_state("hurt") then
    skirt(spring, furnace.position + facing(furnace) * 3)
  elseif way_to(damper):length() > 1.7 then
    skirt(spring, damper.position)
  else
    strike(damper, 1.7)
  end
end

-- Whether a blade will reach her so soon, as they both move.
local function is_blade_near(middle, seconds)
  local from = way_to(middle) * -1
  local own = level(hero().body.velocity):dot(beside(from:unit())) / math.max(from:length(), 0.5)
  local closing = math.rad(thing("hands").orientation.spin.y) - own
  for blade, model in world.each("model") do
    if blade.name == "blade" and model.visible then
      local along, across = from:dot(facing(blade)), from:dot(beside(facing(blade)))
      local gap = math.abs(across) - 0.8
      local nears = across * closing > 0 and gap < math.abs(closing) * from:length() * seconds
      if along > 0 and (nears or gap < 0) then return true end
    end
  end
end

local function against_sweep(sweep, middle)
  local is_cutting = sweep.blackboard.sweeping or sweep.blackboard.marked
  jump_if(is_cutting and is_blade_near(middle, 0.14))
  if sweep:in_state("open") then
    strike_from_deck(sweep, 9)
  elseif sweep:in_state("hurt") or sweep:in_state("close") then
    fighting.steer()
  else
    local bell = thing(thing("hour_hand").blackboard.bell)
    local must_wait = is_cutting and way_to(bell):length() < 1.9 and is_blade_near(middle, 0.6)
    if must_wait then return fighting.steer() end
    if way_to(bell):length() < 4 then return strike(bell, 1.9) end
    skirt(sweep, bell.position)
  end
end

function bosses.beat_plumb() fight("weight", against_plumb) end
function bosses.beat_mainspring() fight("spring", against_mainspring) end
function bosses.beat_sweep() fight("hand", against_sweep) end

return bosses
