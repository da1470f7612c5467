-- Where the bot runs: it weighs standing and the eight ways of the keys, and takes the safest.
local feet = {}

local PACE, BLINK = 5, 4.5 -- metres a second, and metres
local SOON, LATER = 0.2, 0.55 -- seconds ahead at which a way is judged
local ROOM = 3.5 -- metres that it likes between her and a worry
local RANGE = 7 -- from further than this it goes after the nearest
local OPEN = 11 -- metres from the middle, beyond which she could be cornered
local MARGIN = 0.7 -- round a warning
local ALARM = 14 -- the danger at which running will not do

local D = math.sqrt(0.5)
local STAND = { x = 0, z = 0 }
---The camera looks from +x and +z.
feet.ways = {
  { "right", x = D, z = -D }, { "right", "down", x = 1, z = 0 },
  { "down", x = D, z = D }, { "down", "left", x = 0, z = 1 },
  { "left", x = -D, z = D }, { "left", "up", x = -1, z = 0 },
  { "up", x = -D, z = -D }, { "up", "right", x = 0, z = -1 },
}

local function length(x, z) return math.sqrt(x * x + z * z) end

local function from_worries(view, x, z, seconds)
  local danger = 0
  for _, worry in ipairs(view.worries) do
    if worry.distance > 2 * ROOM + 1 then break end
    local across = worry.x + worry.speed_x * seconds - x
    local along = worry.z + worry.speed_z * seconds - z
    local lack = ROOM + worry.radius - math.sqrt(across * across + along * along)
    if lack > 0 then danger = danger + 0.5 * lack * lack end
  end
  return danger
end

local function from_warnings(view, x, z, seconds)
  local danger = 0
  for _, lane in ipairs(view.lane) do
    local along = (x - lane.x) * lane.way_x + (z - lane.z) * lane.way_z
    local aside = math.abs((x - lane.x) * lane.way_z - (z - lane.z) * lane.way_x)
    local depth = lane.half_width + MARGIN - aside
    if depth > 0 and along > -1 and along < lane.length + 1 then danger = danger + 8 + 4 * depth end
  end
  for _, word in ipairs(view.word) do
    local apart = length(word.x + word.speed_x * seconds - x, word.z + word.speed_z * seconds - z)
    if apart < 2 * MARGIN then danger = danger + 10 * (2 * MARGIN - apart) end
  end
  for _, blast in ipairs(view.blast) do
    local depth = blast.radius + MARGIN - length(blast.x - x, blast.z - z)
    if depth > 0 then danger = danger + 4 + 4 * depth end
  end
  return danger
end

local function danger_at(view, x, z, seconds)
  return from_worries(view, x, z, seconds) + from_warnings(view, x, z, seconds)
end

-- What is wrong with a place that is safe: it is near the hem, or far from glimmers or the fight.
local function dislike(view, x, z)
  local from_middle = length(view.x + x, view.z + z)
  local cost = 0.03 * from_middle + 0.5 * math.max(from_middle - OPEN, 0) ^ 2
  local glimmer, worry = view.glimmer, view.worries[1]
  if glimmer then cost = cost + 0.5 * length(glimmer.x - x, glimmer.z - z) end
  if worry then cost = cost + 0.6 * math.max(length(worry.x - x, worry.z - z) - RANGE, 0) end
  return cost
end

local function best_run(view)
  local best, least, its_danger = STAND, math.huge, 0
  for index = 0, #feet.ways do
    local way = feet.ways[index] or STAND
    local x, z = way.x * PACE, way.z * PACE
    local danger = danger_at(view, x * SOON, z * SOON, SOON)
      + danger_at(view, x * LATER, z * LATER, LATER)
    local cost = danger + dislike(view, x * LATER, z * LATER)
    if cost < least then best, least, its_danger = way, cost, danger end
  end
  return best, its_danger
end

local function best_blink(view, ring)
  local best, least = STAND, math.huge
  for _, way in ipairs(feet.ways) do
    local x, z = way.x * BLINK, way.z * BLINK
    local cost = danger_at(view, x, z, SOON) + dislike(view, x, z)
    if ring and length(ring.x - x, ring.z - z) > ring.radius then cost = cost + ALARM end
    if cost < least then best, least = way, cost end
  end
  return best
end

local function ring_upon_her(view)
  for _, ring in ipairs(view.shock) do
    local gap = ring.distance - ring.radius
    if gap > 0 and gap < 3 then return ring end
  end
end

---The way to go, and whether to blink there.
function feet.choose(view)
  local way, danger = best_run(view)
  local ring = ring_upon_her(view)
  if view.can_blink and (ring or danger > ALARM) then return best_blink(view, ring), true end
  return way, false
end

return feet
