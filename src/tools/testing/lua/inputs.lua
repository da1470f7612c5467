-- What a test does with a player's hands. Actions and amounts are written as in a replay.
local host = ...
local api = {}

local FULL = 100

---@param action string
---@param amount integer?
function api.hold(action, amount)
  host.typed(action, "the action", "string")
  host.set_amount(action, host.whole(amount or FULL, "the amount", 0, FULL))
  host.forget_events()
end

---@param action string? all actions if nil
function api.release(action)
  if action then return api.hold(action, 0) end
  host.release_all()
  host.forget_events()
end

---@param action string
---@param ticks integer?
function api.press(action, ticks)
  host.typed(action, "the action", "string")
  ticks = host.whole(ticks or 1, "the number of ticks", 1)
  -- The game sees a new press only after a tick without it.
  if host.set_amount(action, 0) then host.tick() end
  api.hold(action)
  for _ = 1, ticks do host.tick() end
  host.set_amount(action, 0)
end

---@param x integer
---@param y integer
function api.point_at(x, y)
  host.set_pointer(host.whole(x, "x", -32768, 32767), host.whole(y, "y", -32768, 32767))
end

local function place_of(given)
  local target = type(given) == "string" and world.find(given) or given
  local is_gone = getmetatable(target) == "entity" and not target.alive
  if is_gone or (type(target) ~= "table" and type(target) ~= "userdata") then
    host.fail("%s is nowhere; give an entity that exists, or a place", host.show(given))
  end
  return vec() + target
end

local function pixel_of(place)
  return world.to_screen(place) or host.fail("%s is behind the eye", host.show(place))
end

local function take_mouse_to(pixel)
  host.set_device("mouse")
  api.point_at(math.floor(pixel.x + 0.5), math.floor(pixel.y + 0.5))
end

-- The share of the way from one pixel to another that stays on the screen.
local function share_on_screen(from, to)
  local _, size = world.view()
  local share = 1
  for _, axis in ipairs({ "x", "y" }) do
    local within = math.min(math.max(to[axis], 0), size[axis] - 1)
    if within ~= to[axis] then
      share = math.min(share, (within - from[axis]) / (to[axis] - from[axis]))
    end
  end
  return share
end

---@param target any an entity, its name, or a place
function api.point_to(target)
  local place = place_of(target)
  local pixel = pixel_of(place)
  local corner, size = world.view()
  local last = host.view_turn(1) and size or pixel_of(corner + size)
  if pixel.x < -0.5 or pixel.y < -0.5 or pixel.x >= last.x - 0.5 or pixel.y >= last.y - 0.5 then
    host.fail("%s is off the screen, where no pointer goes", host.show(place))
  end
  take_mouse_to(pixel)
end

---@param target any
---@param options {who: any, stick: boolean?}?
function api.aim_at(target, options)
  options = host.options(options, "who", "stick")
  local who = options.who or world.find("player")
  if getmetatable(who) ~= "entity" or not who.aim then
    host.fail("there is no player with an aim; name who aims, as { who = entity }")
  end
  ---@cast who -nil
  local place, height = place_of(target), who.position.y + who.aim.height
  local from = pixel_of(vec(who.position.x, height, who.position.z))
  local to = pixel_of(vec(place.x, height, place.z))
  local tilt = options.stick and (to - from):unit() * FULL or vec()
  local amounts = { left = -tilt.x, right = tilt.x, up = -tilt.y, down = tilt.y }
  for side, amount in pairs(amounts) do
    local action = ("p%d.look_%s"):format(who.aim.player, side)
    host.set_amount(action, math.floor(math.max(amount, 0) + 0.5))
  end
  if options.stick then
    host.set_device(("p%d.controller"):format(who.aim.player))
  else
    if who.aim.on_solids then to = pixel_of(place) end
    take_mouse_to(from + (to - from) * share_on_screen(from, to))
  end
  host.forget_events()
  host.tick()
end

---@param x integer
---@param y integer
function api.move_mouse(x, y)
  host.set_mouse(host.whole(x, "x", -32768, 32767), host.whole(y, "y", -32768, 32767))
  host.forget_events()
  host.tick()
  host.set_mouse(0, 0)
end

---@param text string
function api.type_text(text)
  host.typed(text, "the text", "string")
  if not utf8.len(text) or text:find("\0", 1, true) then
    host.fail("this text cannot be typed; give UTF-8 with no zero bytes")
  end
  host.forget_events()
  while text ~= "" do
    text = host.set_typed(text)
    host.tick()
  end
end

---@param device string
function api.use_device(device)
  host.typed(device, "the device", "string")
  host.set_device(device)
end

function api.restart()
  api.release()
  host.close_game()
  host.tick()
end

return api
