-- Assertions. Each takes an optional last text, which says what the value is.
local host = ...
local api = {}

local function check(holds, what, format, ...)
  host.assertions = host.assertions + 1
  if holds then return end
  host.fail("%s" .. format, what and tostring(what) .. ": " or "", ...)
end

local function compare(holds, what, relation, actual, wanted)
  if holds then return check(true) end
  check(false, what, "expected %s%s, but got %s", relation, host.show(wanted), host.show(actual))
end

local function has_items(value)
  return type(value) == "table" or getmetatable(value) == "collection"
end

-- Tables are equal if their contents are. `met` ends the descent into one that holds itself.
local function is_equal(a, b, met)
  if a == b then return true end
  if not (has_items(a) and has_items(b)) then return false end
  if met[a] == b then return true end
  met[a] = b
  for key, value in pairs(a) do
    if not is_equal(value, b[key], met) then return false end
  end
  for key in pairs(b) do
    if a[key] == nil then return false end
  end
  return true
end

---@generic T
---@param value T
---@param what string?
---@return T
function api.expect(value, what)
  check(value, what, "expected something true, but got %s", tostring(value and true))
  return value
end

---Lua's own, but it counts as an assertion.
function api.assert(value, message, ...)
  check(value, nil, "%s", message or "this assertion is false")
  return value, message, ...
end

---@param actual any
---@param wanted any
---@param what string?
function api.expect_equal(actual, wanted, what)
  compare(is_equal(actual, wanted, {}), what, "", actual, wanted)
end

---@param actual any a number, vector or entity
---@param wanted any
---@param within number
---@param what string?
function api.expect_near(actual, wanted, within, what)
  host.typed(within, "the distance allowed", "number")
  local distance = math.huge
  if type(actual) == "number" and type(wanted) == "number" then
    distance = math.abs(actual - wanted)
  elseif actual and type(actual) ~= "number" and type(wanted) ~= "number" then
    actual, wanted = vec() + actual, vec() + wanted
    distance = (actual - wanted):length()
  end
  compare(distance <= within, what, ("within %s of "):format(within), actual, wanted)
end

---@param actual number?
---@param bound number
---@param what string?
function api.expect_above(actual, bound, what)
  host.typed(bound, "the bound", "number")
  compare(type(actual) == "number" and actual > bound, what, "more than ", actual, bound)
end

---@param actual number?
---@param bound number
---@param what string?
function api.expect_below(actual, bound, what)
  host.typed(bound, "the bound", "number")
  compare(type(actual) == "number" and actual < bound, what, "less than ", actual, bound)
end

---@param name string
---@param options { pixels: integer? }?
function api.expect_screen(name, options)
  host.typed(name, "the picture's name", "string")
  local spare = host.whole(host.options(options, "pixels").pixels or 0, "pixels", 0)
  local difference = host.compare_screen(name, spare)
  check(not difference, nil, "%s", difference)
end

---@return table<string, integer>, integer
function api.loaded_assets()
  return host.list_assets()
end

local function draw_screen()
  local seen, allowed = host.screen_colors()
  if not seen then host.fail("the screen could not be drawn") end
  return seen, allowed
end

---@return string[]
function api.screen_colors()
  return (draw_screen())
end

---@param colors string[]?
function api.expect_palette(colors)
  if colors ~= nil then host.typed(colors, "the list of colours", "table") end
  local seen, present = draw_screen()
  local allowed, strays = {}, {}
  for _, color in ipairs(colors or present) do
    allowed[tostring(color):lower():gsub("^#(%x)(%x)(%x)$", "#%1%1%2%2%3%3")] = true
  end
  for _, color in ipairs(seen) do
    if not allowed[color] then strays[#strays + 1] = color end
  end
  check(colors or #present > 0, nil, "the game has no palettes; give this a list of colours")
  check(#strays == 0, nil, "the screen has %s, which is not in the palette (%s such in all)",
    strays[1], #strays)
end

return api
