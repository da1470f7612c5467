-- Fights the wind-up toys as a careful player would, by inputs alone. Each tick it looks afresh:
-- it steps out of what is about to be hit, strikes what is open, and never steps off an edge.
local fighting = {}

local LIMIT = 3600 -- ticks for one enemy
local REACH = 1.15 -- from the hero's middle to the side of what she can strike
local SOLIDS = { mask = "world" }
local WAYS = {}
for i = 0, 15 do WAYS[i + 1] = vec(math.sin(i * math.pi / 8), 0, math.cos(i * math.pi / 8)) end

local function hero() return world.find("player") end
local function level(way) return vec(way.x, 0, way.z) end
local function way_to(place) return level(place - hero().position) end

local function facing(entity)
  local turn = math.rad(entity.orientation.turn)
  return vec(math.sin(turn), 0, math.cos(turn))
end

local function push(action, amount)
  local share = math.floor(amount * 100 + 0.5)
  if share > 0 then hold(action, math.min(share, 100)) else release(action) end
end

---Tilts the stick toward a way in the world, by its length up to 1; with none, lets it go.
function fighting.steer(way)
  way = way or vec(0, 0, 0)
  if way:length() > 1 then way = way:unit() end
  local turn = math.rad(hero().orbit_camera.turn)
  local ahead = way.x * math.sin(turn) + way.z * math.cos(turn)
  local left = way.x * math.cos(turn) - way.z * math.sin(turn)
  push("up", ahead)
  push("down", -ahead)
  push("left", left)
  push("right", -left)
end

---Takes two ticks to press "attack" with the stick toward a place.
function fighting.swing_at(place)
  fighting.steer(way_to(place):unit() * 0.4)
  press("attack")
  wait()
end

local function has_floor(place)
  return rooms.at(place + vec(0, 0.9, 0)) == rooms.of(hero())
    and world.cast_ray(place + vec(0, 0.9, 0), vec(0, -1.8, 0), SOLIDS)
end

local function stays_on_floor(way, distance)
  local here = hero().position
  return has_floor(here + way * distance) and has_floor(here + way * (distance / 2))
end

local function can_step(way)
  local there = hero().position + way * 0.3
  return stays_on_floor(way, 0.7)
    and world.is_free(there + vec(-0.28, 0.55, -0.28), there + vec(0.28, 1.1, 0.28), SOLIDS)
end

---The living enemies of the hero's room, nearest first.
function fighting.enemies()
  local found, here = {}, hero().position
  for entity, health in world.each("health") do
    if entity.name == "enemy" and not health.dead and rooms.of(entity) == rooms.of(hero()) then
      found[#found + 1] = entity
    end
  end
  table.sort(found, function(a, b)
    return (a.position - here):length() < (b.position - here):length()
  end)
  return found
end

local function is_attacking(enemy) return enemy:in_state("wind_up") or enemy:in_state("attack") end

-- How deep a place lies in what an enemy is about to hit; 0 or less is outside.
local function depth_in_attack(enemy, place)
  local from, ahead, kind = level(place - enemy.position), facing(enemy), enemy.blackboard.kind
  if kind == "popper" or math.abs(place.y - enemy.position.y) > 2 then return 0 end
  if kind == "ballast" then return 2.1 - (from - ahead * 1.4):length() end
  if kind == "tinker" then return 1.6 - (from - ahead):length() end
  local along = from:dot(ahead)
  return along > -1 and 1.4 - (from - ahead * along):length() or 0
end

local function danger(threats, place)
  local sum = 0
  for _, enemy in ipairs(threats) do sum = sum + math.max(depth_in_attack(enemy, place), 0) end
  return sum
end

-- The safe way whose score is highest, if any is above the least.
local function best_way(score, least)
  local best
  for _, way in ipairs(WAYS) do
    local value = score(way)
    if value > least and can_step(way) then best, least = way, value end
  end
  return best
end

local function step(wanted, threats)
  local here = hero().position
  fighting.steer(best_way(function(way)
    return danger(threats, here + way * 0.6) > 0 and -1 or way:dot(wanted:unit())
  end, 0.1))
end

-- A search is dear, so its result serves for a moment.
local path = { uses = 0 }
local function next_corner(place)
  if path.uses <= 0 or (path.goal - place):length() > 1 then
    path = { uses = 15, goal = place:copy(), corners = hero():path_to(place) }
  end
  path.uses = path.uses - 1
  while path.corners[1] and way_to(path.corners[1]):length() <= 0.35 do
    table.remove(path.corners, 1)
  end
  return path.corners[1] or place
end

local function nearing_bolt()
  for bolt, projectile in world.each("projectile") do
    local way = bolt.position - hero().position
    if way:length() < 2.3 and way:dot(projectile.velocity) < 0 then return bolt end
  end
end

local function close_in(enemy, threats)
  local way = way_to(enemy)
  local gap = way:length() - enemy.body.size.x / 2
  local is_level = math.abs(enemy.position.y - hero().position.y) < 0.9
  local is_open = enemy.hurtbox.guard == 0 or facing(enemy):dot(way:unit()) > 0.4
  if not is_level or gap > (is_open and REACH or 2) then
    step(way_to(next_corner(enemy.position)), threats)
  elseif not is_open then
    fighting.steer()
  elseif stays_on_floor(way:unit(), 0.9) then
    return fighting.swing_at(enemy)
  else
    step(way * -1, threats)
  end
  wait()
end

local function fight_a_moment(target)
  local threats, here = {}, hero().position
  for _, enemy in ipairs(fighting.enemies()) do
    -- A blow stops a tinker's swipe, so the one that she is striking is no threat.
    local is_stopped = enemy == target and enemy.blackboard.kind == "tinker"
      and enemy:in_state("wind_up")
    if is_attacking(enemy) and not is_stopped then threats[#threats + 1] = enemy end
  end
  local bolt = nearing_bolt()
  if danger(threats, here) > 0 then
    fighting.steer(best_way(function(way)
      local far = stays_on_floor(way, 2) and 2 or stays_on_floor(way, 1.3) and 1.3 or 0.5
      return -0.3 * danger(threats, here + way * 0.6) - danger(threats, here + way * far)
    end, -100))
    wait()
  elseif bolt and stays_on_floor(way_to(bolt):unit(), 0.9) then
    fighting.swing_at(bolt)
  else
    close_in(target, threats)
  end
end

local function can_reach(entity)
  local corners, reaches = hero():path_to(entity.position)
  return reaches and math.abs((corners[#corners] or hero().position).y - entity.position.y) < 1.5
end

local function fight_while(choose, limit)
  for _ = 1, limit do
    assert(not hero().health.dead, "the hero has died in a fight")
    local target = choose()
    if not target then
      fighting.steer()
      return wait(0.4)
    end
    fight_a_moment(target)
  end
  error(("the hero at %s cannot beat the enemy at %s"):format(hero().position, choose().position))
end

-- Gives up without a word, since where it goes is only a convenience.
local function stroll_to(place)
  for _ = 1, 400 do
    if way_to(place):length() < 0.4 then break end
    step(way_to(next_corner(place)), {})
    wait()
  end
  fighting.steer()
  wait_ticks(6)
end

local function tidy_up(start, options)
  local drop = world.find("health")
  if drop and way_to(drop):length() < 8 and can_reach(drop) then
    stroll_to(drop.position:copy())
  end
  if not (options and options.stay) then stroll_to(start) end
end

---Beats one enemy, given as an entity or an id, and any that get in the way; then walks back to
---where she stood, unless `options.stay`. A popper out of reach is beaten with its own bolts.
function fighting.beat(enemy, options)
  if type(enemy) == "string" then enemy = world.find(enemy) end
  local start = hero().position:copy()
  fight_while(function()
    if not enemy or not enemy.alive or enemy.health.dead then return nil end
    local nearest = fighting.enemies()[1]
    return nearest and (nearest.position - hero().position):length() < 3 and nearest or enemy
  end, LIMIT)
  tidy_up(start, options)
end

---Beats all enemies of the room, and walks back to where she stood, unless `options.stay`. It fails
---if more than `options.leaving` (0) of them cannot be walked to without a jump.
function fighting.clear_room(options)
  local start = hero().position:copy()
  local reached = {}
  wait_for(function() return hero().body.grounded end)
  local function nearest_reached()
    for _, enemy in ipairs(fighting.enemies()) do
      if reached[enemy] then return enemy end
    end
  end
  fight_while(function()
    if nearest_reached() then return nearest_reached() end
    for _, enemy in ipairs(fighting.enemies()) do reached[enemy] = can_reach(enemy) end
    return nearest_reached()
  end, 2 * LIMIT)
  local left, allowed = fighting.enemies(), options and options.leaving or 0
  if #left > allowed then
    error(("from %s the hero cannot reach the enemy at %s"):format(start, left[1].position), 2)
  end
  tidy_up(start, options)
end

return fighting
