-- Works menus with a player's hands, and reads them with a player's eyes.
-- luacheck: read globals press point_at
local host = ...
local api = {}

local MOST_PRESSES = 1000

---@param control string
---@return boolean focused, string? way, integer? x, integer? y
local function find(control)
  host.typed(control, "the control", "string")
  local focused, way, x, y = host.find_control(control)
  if focused == nil then
    host.fail("no control %s can be chosen; the screen shows: %s", host.show(control),
      (host.read_widgets():gsub("\n", " | ")))
  end
  host.assertions = host.assertions + 1
  return focused, way, x, y
end

---@param control string
function api.focus_on(control)
  for _ = 1, MOST_PRESSES do
    local focused, way = find(control)
    if focused then return end
    if not way then break end
    press(way)
  end
  host.fail("no directions lead to the control %s", host.show(control))
end

---@param control string
function api.choose(control)
  api.focus_on(control)
  press("confirm")
end

---@param control string
function api.click_on(control)
  local _, _, x, y = find(control)
  if not x then host.fail("the control %s is scrolled away", host.show(control)) end
  point_at(x or 0, y or 0)
  press("click")
  host.tick()
end

---@return string
function api.screen_text()
  return host.read_widgets()
end

---@return string?
function api.focused_text()
  return (host.read_widgets(true))
end

---@param words string
function api.expect_text(words)
  host.typed(words, "the words", "string")
  host.assertions = host.assertions + 1
  local shown = host.read_widgets()
  if not shown:find(words, 1, true) then
    host.fail("the screen does not show %s, but: %s", host.show(words), (shown:gsub("\n", " | ")))
  end
end

return api
