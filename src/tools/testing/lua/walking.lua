-- walk_to: when a walk is over, and when it is stuck. The two ways of walking see the world through
-- the game's own API, and can only push actions.
local host = ...
local api = {}

local DEFAULT_LIMIT = 3600
local PATIENCE = 180 -- ticks with no progress
local ARMS_LENGTH = 16 -- a coin may be taken from this far

---@class Walk
---@field who any
---@field within number
---@field goal any where the target is now
---@field gap any between the two boxes, along each axis
---@field stalled integer ticks since it last came nearer
---@field push fun(action: string, amount: number)
---@field trouble string? why it may be stuck

local function show(place) return ("(%.1f, %.1f)"):format(place.x, place.y) end

local function gap_between(who, target)
  local low, high = who:corners()
  local from, to
  if getmetatable(target) == "entity" then from, to = target:corners() end
  from, to = from or vec() + target, to or vec() + target
  return vec(math.max(from.x - high.x, low.x - to.x, 0), math.max(from.y - high.y, low.y - to.y, 0))
end

local function is_seen_from_the_side(who)
  if who.platformer or who.top_down then return who.platformer ~= nil end
  return scene.environment ~= nil and scene.environment.gravity.y ~= 0
end

-- Steers until it is there. `step` gives how far there is still to go, or nil on arrival.
local function pursue(walk, target, step, limit)
  local who, is_entity = walk.who, getmetatable(target) == "entity"
  local name, nearest, first_scene = tostring(who), math.huge, scene
  local function fail(what)
    host.fail("%s %s, on its way to %s", name, what, show(walk.goal))
  end
  for _ = 0, limit do
    walk.goal, walk.gap = vec() + target, gap_between(who, target)
    -- A target may be solid, or lie where the walker does not fit.
    local is_blocked = walk.stalled > 20 or (is_entity and target.solid)
    local left = not (is_blocked and walk.gap:length() <= walk.within) and step(walk)
    if not left then return end
    walk.stalled = walk.stalled + 1
    if left < nearest - 1 then nearest, walk.stalled = left, 0 end
    if walk.stalled > PATIENCE then
      fail(("is stuck at %s%s"):format(show(who.position), walk.trouble or ""))
    end
    local place = show(who.position)
    host.tick()
    if scene ~= first_scene then return end
    if not who.alive then fail("was despawned at " .. place) end
    if is_entity and not target.alive then
      if walk.gap:length() <= ARMS_LENGTH then return end
      fail("lost its target at " .. place)
    end
  end
  fail(("is still at %s after %d ticks"):format(show(who.position), limit))
end

---@param target any an entity or a place
---@param options { who: any, player: integer?, within: number?, limit: integer? }?
function api.walk_to(target, options)
  if host.view_turn(1) then return host.walk_in_3d(target, options) end
  options = host.options(options, "who", "player", "within", "limit")
  local who = options.who or world.find("player")
  if not target then host.fail("the target is nil; give an entity that exists, or a place") end
  if not who or getmetatable(who) ~= "entity" or not who.body then
    host.fail("there is no player with a body; name who walks, as { who = entity }")
  end
  ---@cast who -nil
  local controller = who.platformer or who.top_down or { player = 1 }
  local prefix = ("p%d."):format(host.whole(options.player or controller.player, "player", 1, 4))
  local walk = { who = who, within = options.within or 2, stalled = 0 }
  host.typed(walk.within, "within", "number")
  function walk.push(action, amount)
    host.set_amount(prefix .. action, math.floor(math.max(amount, 0) * 100 + 0.5))
  end

  local is_side = is_seen_from_the_side(who)
  local way = is_side and "walking_from_the_side.lua" or "walking_from_above.lua"
  host.assertions = host.assertions + 1
  host.forget_events()
  pursue(walk, target, host.load_own(way, _ENV)(),
    host.whole(options.limit or DEFAULT_LIMIT, "the limit", 0))
  for _, action in ipairs(is_side and { "left", "right", "jump" } or
    { "left", "right", "up", "down" }) do
    walk.push(action, 0)
  end
end

return api
