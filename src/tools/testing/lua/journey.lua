-- One move of the player toward one target in 3D: where that lies, how to push the stick for it,
-- and what to say if it goes wrong.
local host = ...

local DEFAULT_LIMIT = 3600
local PATIENCE = 120 -- ticks with no progress
local ARMS_LENGTH = 1.5 -- a coin may be taken from this far
local BESIDE = 0.25

---@class Journey
---@field who any
---@field target any an entity, or else a place
---@field is_entity boolean
---@field any_height boolean the place was given as x and z
---@field goal any where the target is, or last was
---@field player integer
---@field options table
---@field limit integer
---@field ticks integer
---@field nearest number
---@field stalled integer
---@field scene any
---@field name string
---@field here any
local Journey = {}
Journey.__index = Journey

local function show(place) return ("(%.1f, %.1f, %.1f)"):format(place.x, place.y, place.z) end

local function target_of(given)
  local target = type(given) == "string" and world.find(given) or given
  if getmetatable(target) == "entity" then return target, true, false end
  if type(target) == "table" and #target == 2 then
    return vec(target[1], 0, target[2]), false, true
  end
  if type(target) ~= "table" and type(target) ~= "userdata" then
    host.fail("%s is nowhere; give an entity that exists, or a place", host.show(given))
  end
  return vec() + target, false, false
end

---@param given any an entity, its name, {x, y, z} or {x, z}
---@param options table checked already
---@return Journey
function Journey.new(given, options)
  local who = options.who or world.find("player")
  if getmetatable(who) ~= "entity" or not who.body then
    host.fail("there is no player with a body; name who moves, as { who = entity }")
  end
  ---@cast who -nil
  if not host.view_turn(1) then host.fail("this is for scenes in 3D; use hold and press") end
  local controller = who.third_person or who.top_down or { player = 1 }
  local self = setmetatable({
    who = who, name = tostring(who), options = options, scene = scene,
    player = host.whole(options.player or controller.player, "player", 1, 4),
    limit = host.whole(options.limit or DEFAULT_LIMIT, "the limit", 0),
    ticks = 0, nearest = math.huge, stalled = 0, here = who.position:copy(),
  }, Journey)
  self.target, self.is_entity, self.any_height = target_of(given)
  if self.is_entity and not self.target.alive then host.fail("the target is gone already") end
  self.goal = vec() + self.target
  host.assertions = host.assertions + 1
  return self
end

---@param format string
function Journey:fail(format, ...)
  local goal = self.any_height and ("(%.1f, %.1f)"):format(self.goal.x, self.goal.z)
    or (self.is_entity and tostring(self.target) .. " at " or "") .. show(self.goal)
  host.fail("%s %s at %s, on its way to %s", self.name, format:format(...), show(self.here), goal)
end

---@return any way along the ground
function Journey:way()
  return vec(self.goal.x - self.here.x, 0, self.goal.z - self.here.z)
end

---@param action string
---@param amount number from 0 to 1
function Journey:push(action, amount)
  return host.set_amount(("p%d.%s"):format(self.player, action),
    math.floor(math.min(math.max(amount, 0), 1) * 100 + 0.5))
end

---@return number degrees from the view's turn to the goal; left is above 0
function Journey:bearing()
  local way, turn = self:way(), self.who.top_down and 180 or host.view_turn(self.player)
  return (math.deg(math.atan(way.x, way.z)) - turn + 180) % 360 - 180
end

---@param tilt number from 0 to 1
function Journey:steer(tilt)
  local angle = tilt > 0 and math.rad(self:bearing()) or 0
  self:push("left", math.sin(angle) * tilt)
  self:push("right", -math.sin(angle) * tilt)
  self:push("up", math.cos(angle) * tilt)
  self:push("down", -math.cos(angle) * tilt)
end

---Whether its box is free of solids, once it is moved toward the goal and up.
---@param ahead number
---@param up number
---@return boolean
function Journey:fits(ahead, up)
  local low, high = self.who:corners()
  local by = self:way():unit() * ahead
  low, high = low + by, high + by
  return host.is_clear(low.x, low.y + up, low.z, high.x, high.y + math.min(up, 0), high.z)
end

---@return boolean
function Journey:is_beside_target()
  if not self.is_entity or not (self.target.solid or self.target.body) then return false end
  local low, high = self.who:corners()
  local from, to = self.target:corners()
  return math.max(from.x - high.x, low.x - to.x, from.z - high.z, low.z - to.z,
    from.y - high.y) <= BESIDE and low.y < to.y - 0.01 and not self.options.on_top
end

---Lets a tick pass.
---@return boolean over because the scene has changed, or the target was taken
function Journey:tick()
  if self.ticks >= self.limit then
    self:fail("is still %safter %d ticks",
      host.is_held_up() and "held up by a dialogue, a menu or a cutscene " or "under way ",
      self.limit)
  end
  self.ticks = self.ticks + 1
  host.tick()
  if scene ~= self.scene then return true end
  if not self.who.alive then self:fail("was despawned") end
  if self.who.health and self.who.health.dead then self:fail("died") end
  self.here = self.who.position:copy()
  if self.is_entity and not self.target.alive then
    return self:way():length() <= ARMS_LENGTH or self:fail("lost its target") or false
  end
  self.goal = vec() + self.target
  return false
end

---Fails if it has come no nearer for a while.
function Journey:expect_progress()
  local left = self:way():length()
  self.stalled = host.is_held_up() and 0 or self.stalled + 1
  if left < self.nearest - 0.02 then self.nearest, self.stalled = left, 0 end
  if self.stalled > PATIENCE then self:fail("is stuck") end
end

return Journey
