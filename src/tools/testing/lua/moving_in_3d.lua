-- Walking, jumping, dashing, looking, locking on and grappling in 3D, by a player's inputs.
local host = ...
local api = {}

local Journey = host.load_own("journey.lua", _ENV)(host)

local NEAR, PASSING = 0.1, 0.3 -- enough to end a walk, and one leg of it
local STEP = 0.45 -- what rises or drops by more is a wall or an edge
local ANOTHER_LEVEL = 1.5
local SHORT_JUMP = 1.8

local function options_of(options, ...)
  return host.options(options, "who", "player", "limit", ...)
end

local function begin(target, options, component)
  local journey = Journey.new(target, options)
  if component and not journey.who[component] then
    host.fail("%s has no %s", journey.name, component)
  end
  host.forget_events()
  return journey
end

local function is_airborne(journey) return not journey.who.body.grounded end

-- It eases off in time to stop there.
local function home_in(journey)
  local left = journey:way():length()
  journey:steer(math.min(left / (is_airborne(journey) and 0.8 or 0.5) + 0.05, 1))
end

local function expect_level(journey, most)
  local above = journey.goal.y - journey.here.y
  if not journey.any_height and math.abs(above) > most then
    journey:fail("is %.1f m too %s", math.abs(above), above > 0 and "low" or "high")
  end
end

-- Returns whether the whole walk is over, and not just this leg.
local function walk(journey, passes)
  local within = journey.options.within or (passes and PASSING or NEAR)
  host.typed(within, "within", "number")
  local stop_if = journey.options.stop_if
  while not journey:is_beside_target() do
    if stop_if and stop_if() then return true end
    local falls = is_airborne(journey) and journey.who.body.velocity.y ~= 0
    if journey:way():length() <= within and not falls then
      expect_level(journey, ANOTHER_LEVEL)
      break
    end
    journey:expect_progress()
    if passes and not falls then journey:steer(1) else home_in(journey) end
    if journey:tick() then return scene ~= journey.scene end
  end
  return false
end

local function come_to_rest(journey)
  journey:steer(0)
  for _ = 1, 10 do
    local velocity = journey.who.alive and journey.who.body.velocity
    if not velocity or (velocity.x == 0 and velocity.z == 0) then break end
    host.tick()
  end
end

---What `walk_to` does in 3D.
---@param target any one target, or a list of them
---@param options table?
function host.walk_in_3d(target, options)
  options = options_of(options, "within", "stop_if")
  local is_list = type(target) == "table" and target[1] and type(target[1]) ~= "number"
  local legs, journey = is_list and target or { target }, nil
  for i = 1, math.max(#legs, 1) do
    journey = Journey.new(legs[i], options)
    if i == 1 then host.forget_events() end
    if walk(journey, i < #legs) then break end
  end
  come_to_rest(journey)
end

---Tilts the stick for the ticks to come; by default only enough to turn.
---@param target any
---@param options table
---@param tilt number?
function host.steer_toward(target, options, tilt)
  Journey.new(target, options):steer(tilt or 0.1)
end

-- Runs on to an edge or a wall, or until the goal is in reach. Returns whether it is over already.
local function run_up(journey, reach)
  while true do
    local speed = journey.who.body.velocity:length()
    local ready = not is_airborne(journey) and not host.is_held_up()
    if ready and (journey:way():length() <= reach or journey:fits(speed / 30 + 0.05, -STEP)
        or not journey:fits(0.2 + speed / 8, STEP + 0.4)) then
      return false
    end
    journey:expect_progress()
    journey:steer(1)
    if journey:tick() then return true end
  end
end

local function tap(journey, action)
  if journey:push(action, 0) and journey:tick() then return true end
  journey:push(action, 1)
  local over = journey:tick()
  journey:push(action, 0)
  return over
end

local function dash(journey)
  journey:steer(1)
  if tap(journey, "dash") then return true end
  local controller = journey.who.third_person
  if controller.dash_left == 0 then journey:fail("could not dash") end
  while controller.dash_left > 0 do
    if journey:tick() then return true end
  end
  return false
end

local function wait_for_dash(journey)
  while journey.who.third_person.cooldown_left > 0 do
    if journey:tick() then return true end
  end
  return false
end

local function jump(journey)
  local body, dashes = journey.who.body, journey.options.dash
  if journey:push("jump", 0) and journey:tick() then return true end
  journey:push("jump", 1)
  for _ = 1, 12 do
    home_in(journey)
    if journey:tick() then return true end
    if body.velocity.y > 0 then break end
  end
  if body.velocity.y <= 0 then journey:fail("could not jump") end
  while is_airborne(journey) do
    if dashes and body.velocity.y <= 0 then
      dashes = false
      if dash(journey) then return true end
    end
    journey:expect_progress()
    home_in(journey)
    if journey:tick() then return true end
  end
  return false
end

local function end_move(journey, over)
  journey:push("jump", 0)
  if not over and not is_airborne(journey) and journey.goal.y > journey.here.y then
    expect_level(journey, journey.is_entity and ANOTHER_LEVEL or 2 * STEP)
  end
  journey.nearest = math.huge
  if not over then walk(journey) end
  come_to_rest(journey)
end

---@param target any
---@param options table?
function api.jump_to(target, options)
  local journey = begin(target, options_of(options, "within", "dash"), "third_person")
  journey.options = setmetatable({ on_top = true }, { __index = journey.options })
  local dashes = journey.options.dash
  end_move(journey, (dashes and wait_for_dash(journey)) or run_up(journey, SHORT_JUMP)
    or jump(journey))
end

---@param target any
---@param options table?
function api.dash_to(target, options)
  local journey = begin(target, options_of(options, "within"), "third_person")
  end_move(journey, wait_for_dash(journey)
    or run_up(journey, journey.who.third_person.dash_distance) or dash(journey))
end

local function look(journey)
  local lock = journey.who.lock_on
  if lock and lock.target then journey:fail("cannot look round while it is locked on") end
  local sign = game.options and game.options.invert_x and -1 or 1
  local calm = 0
  while calm < 3 do
    local left = journey:bearing()
    calm = math.abs(left) < 1.5 and calm + 1 or 0
    local tilt = calm > 0 and 0 or sign * left / 25
    journey:push("look_left", tilt)
    journey:push("look_right", -tilt)
    if journey:tick() then break end
  end
end

---@param target any
---@param options table?
function api.look_at(target, options)
  local journey = begin(target, options_of(options))
  journey.limit = journey.options.limit or 600
  look(journey)
end

---@param target any an entity with a `lock_target`, or its name
---@param options table?
function api.lock_on(target, options)
  local journey = begin(target, options_of(options), "lock_on")
  local lock = journey.who.lock_on
  if lock.target == journey.target then return end
  if lock.target then tap(journey, "lock") end
  if math.abs(journey:bearing()) > 20 then look(journey) end
  tap(journey, "lock")
  for _, side in ipairs({ "look_left", "look_right" }) do
    local before
    while lock.target ~= journey.target and lock.target ~= before do
      before = lock.target
      tap(journey, side)
    end
  end
  if lock.target ~= journey.target then journey:fail("cannot lock on: it is far, hidden or off") end
end

---@param target any an entity with a `grapple_point`, or its name
---@param options table?
function api.grapple_to(target, options)
  local journey = begin(target, options_of(options), "grapple")
  local grapple, hopped = journey.who.grapple, false
  look(journey)
  if grapple.target ~= journey.target then
    journey:fail("has %s marked", grapple.target and tostring(grapple.target) or "nothing")
  end
  if tap(journey, "grapple") then return end
  while grapple.stage ~= "ready" do
    hopped = grapple.stage == "hopping"
    if journey:tick() then return end
  end
  if not hopped then journey:fail("lost its rope") end
  while is_airborne(journey) do
    if journey:tick() then return end
  end
end

return api
