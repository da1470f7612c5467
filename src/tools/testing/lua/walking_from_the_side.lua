-- One walk that is seen from the side. It heads for the target, and at a wall or a ledge it picks
-- the next place to stand and steers the jump there.
local BRAKING = 0.06 -- seconds of its speed that it allows for
local DEEPEST_DROP = 1000
local landing -- the x that this jump or fall is for
local is_jumping = false

local function sign(number) return number > 0 and 1 or number < 0 and -1 or 0 end

local function jump_height(who)
  return who.platformer and who.platformer.jump_height or 3 * who.body.size.y
end

-- How far the ground at `x` is below the feet: the lowest that is no drop, else the drop, else nil.
local function ground_at(who, x, highest)
  local filter, step = { mask = who.body.mask, ignored = who }, who.body.size.y / 2
  local feet, drop = who.position.y, nil
  for height = step, math.max(highest, step), step / 2 do
    local hit = world.cast_ray(vec(x, feet - height), vec(0, DEEPEST_DROP), filter)
    if hit and hit.normal.y < 0 then
      if hit.position.y - feet <= 2 * step then return hit.position.y - feet end
      drop = drop or hit.position.y - feet
    end
  end
  return drop
end

-- The first x ahead, and a little in from its edge, whose ground is as wanted.
local function find_footing(who, direction, farthest, is_wanted)
  for distance = 4, farthest, 2 do
    local x = who.position.x + direction * distance
    local depth = ground_at(who, x, jump_height(who))
    if depth and is_wanted(depth) then return x + direction * who.body.size.x / 2 end
  end
end

-- For a walker on the ground: whether to jump, and where to land if that matters.
local function plan(walk, direction)
  local who = walk.who
  local size, way = who.body.size, walk.goal - who.position
  local reach = 1.5 * jump_height(who)
  if direction ~= 0 and who.body.wall == direction then
    walk.trouble = " before a wall"
    return true, find_footing(who, direction, size.x + 4, function(depth) return depth < -1 end)
  end
  local under_toes = ground_at(who, who.position.x + direction * 2, 0)
  if direction == 0 or (under_toes and under_toes <= size.y) then
    return way.y < -size.y and walk.gap.y > 0 and math.abs(way.x) <= reach / 4, nil
  end
  local is_way_down = under_toes and way.y > size.y
  local across = find_footing(who, direction, is_way_down and math.min(reach, math.abs(way.x))
    or reach, function(depth) return depth <= size.y end)
  if across then return true, across end
  if under_toes then return false, who.position.x + direction * size.x end
  across = find_footing(who, direction, reach, function() return true end)
  if across then return true, across end
  walk.trouble = " before a gap that is too wide"
  return false, who.position.x - direction
end

---@param walk Walk
---@return number? left how far there is still to go
return function(walk)
  local body, way = walk.who.body, walk.goal - walk.who.position
  if math.abs(way.x) <= walk.within and walk.gap.y <= walk.within then return nil end
  if body.grounded and not is_jumping then
    is_jumping, landing = plan(walk, math.abs(way.x) > walk.within and sign(way.x) or 0)
  elseif body.grounded or body.velocity.y >= 0 then
    is_jumping = false -- at the top of the jump, so the next is a new press
  end
  local ahead = (landing or walk.goal.x) - walk.who.position.x - body.velocity.x * BRAKING
  local direction = math.abs(ahead) > math.min(walk.within, 2) / 2 and sign(ahead) or 0
  walk.push("left", -direction)
  walk.push("right", direction)
  walk.push("jump", is_jumping and 1 or 0)
  return way:length()
end
