-- Damage numbers. Each has a box on the screen to itself, or two that touched would read as one.
local numbers = {}

local MOST = 20 -- at once; beyond that the oldest goes
local GATHERING = 15 -- ticks in which further hits on one worry add to its number
local STYLES = {
  { from = 40, size = 14, color = "#ffd45a" },
  { from = 5, size = 11, color = "#fff8e8" },
  { from = 0, size = 9, color = "#e4e0ff" },
}
local DIGIT = 0.65 -- its width, as a share of the size
local GAP, RISE = 8, 4 -- pixels between two side by side, and that one hops up
local SPOTS = { { 0, 0 }, { 0, -1 }, { -1, 0 }, { 1, 0 }, { -1, -1 }, { 1, -1 } } -- in boxes

local shown = {} -- the oldest first

local function number_for(victim)
  for index = #shown, 1, -1 do
    local number = shown[index]
    if world.tick() - number.born > GATHERING then break end
    if number.victim == victim and number.label.alive then return number end
  end
  if #shown == MOST then
    local oldest = table.remove(shown, 1)
    if oldest.label.alive then oldest.label:despawn() end
  end
  local place = victim.position + vec(0, 1.9, 0)
  shown[#shown + 1] = {
    victim = victim, label = world.spawn("prefabs/number.prefab.json", place),
    born = world.tick(), sum = 0, x = 0, y = 0,
    -- From the world's origin, so that it stays true as the camera moves.
    pixel = world.to_screen(place) - world.to_screen(vec(0, 0, 0)),
  }
  return shown[#shown]
end

local function touches(one, other)
  if one == other or not other.visible then return false end
  local across = other.pixel.x + other.x - one.pixel.x - one.x
  local down = other.pixel.y + other.y - one.pixel.y - one.y
  return 2 * math.abs(across) < one.width + other.width
    and down < one.height and -down < other.height and other.label.alive
end

-- Whether it touches none whose sum is at least this.
local function is_clear(number, least)
  for _, other in ipairs(shown) do
    if other.sum >= least and touches(number, other) then return false end
  end
  return true
end

local function find_spot(number, least)
  if is_clear(number, least) then return true end
  for _, spot in ipairs(SPOTS) do
    number.x, number.y = spot[1] * number.width, spot[2] * number.height
    if is_clear(number, least) then return true end
  end
  return false
end

-- Where there is no room, the lesser numbers give way.
local function make_room(number)
  if find_spot(number, 0) then return true end
  if not find_spot(number, number.sum) then return false end
  for _, other in ipairs(shown) do
    if touches(number, other) then other.visible, other.label.text.visible = false, false end
  end
  return true
end

---Shows a hit over its victim.
---@param victim Entity
---@param amount number
---@return number sum With the hits just before it.
function numbers.show(victim, amount)
  local number = number_for(victim)
  number.sum = number.sum + amount
  local whole, style = math.max(1, math.floor(number.sum + 0.5)), STYLES[#STYLES]
  for index = #STYLES, 1, -1 do
    if number.sum >= STYLES[index].from then style = STYLES[index] end
  end
  number.width = math.ceil(#tostring(whole) * DIGIT * style.size) + GAP
  number.height = style.size + RISE
  number.visible = make_room(number)
  number.label.blackboard.amount = whole
  local text = number.label.text
  text.size, text.color, text.visible = style.size, style.color, number.visible
  text.offset = vec(number.x, number.y)
  return number.sum
end

return numbers
