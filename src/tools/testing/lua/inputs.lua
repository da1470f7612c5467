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
