-- The main function of a test's coroutine. It runs a file with globals of its own, which the game's
-- scripts never see, and then the test that was chosen; with none chosen, it lists them.
local host, path, chosen = ...

local globals = setmetatable({}, {
  __index = _G,
  __newindex = function(_, name) host.fail("a test cannot set the global %s; use local", name) end,
})

-- What the other files share, beside the functions from C.

host.assertions = 0

---Fails at the line of the test that is running.
---@param format string
function host.fail(format, ...)
  error(host.where() .. format:format(...), 0)
end

---@param value any
---@param what string
---@param least integer
---@param most integer?
---@return integer
function host.whole(value, what, least, most)
  local number = type(value) == "number" and math.tointeger(value)
  if not number or number < least or number > (most or number) then
    local range = most and ("from %d to %d"):format(least, most) or ("from %d up"):format(least)
    host.fail("%s cannot be %s; give a whole number %s", what, host.show(value), range)
  end
  return number --[[@as integer]]
end

---@param value any
---@param what string
---@param wanted type
function host.typed(value, what, wanted)
  if type(value) ~= wanted then
    host.fail("%s cannot be %s; give a %s", what, host.show(value), wanted)
  end
end

---Refuses a misspelt option, which would otherwise do nothing.
---@param options table?
---@param ... string the names that it may have
---@return table
function host.options(options, ...)
  host.typed(options or {}, "the options", "table")
  local known = table.concat({ ... }, ", ")
  for key in pairs(options or {}) do
    if not (", " .. known .. ", "):find(", " .. tostring(key) .. ", ", 1, true) then
      host.fail("%s is not an option here; use one of %s", host.show(key), known)
    end
  end
  return options or {}
end

local parts = { "waiting.lua", "inputs.lua", "expecting.lua", "walking.lua", "menus.lua",
  "talking.lua", "moving_in_3d.lua" }
for _, name in ipairs(parts) do
  for key, value in pairs(host.load_own(name, globals)(host)) do
    rawset(globals, key, value)
  end
end

-- Modules under tests/ get the tests' globals too.
local modules = {}
rawset(globals, "require", function(name)
  local stem = type(name) == "string" and name:gsub("%.lua$", ""):gsub("%.", "/")
  local key = stem and host.present_path(stem .. ".lua")
  if key and modules[key] == nil and key:find("^tests/[^/]") then
    local module = host.load_file(key, globals)
    modules[key] = module and (module(name) or true)
  end
  return key and modules[key] or require(name)
end)

local DEFAULT_LIMIT, HIGHEST_LIMIT = 10 * 60 * 60, 10 * 60 * 60 * 60
local bodies, has_begun = {}, false

rawset(globals, "test", function(name, options, body)
  if body == nil then options, body = nil, options end
  host.typed(name, "a test's name", "string")
  host.typed(body, "a test's body", "function")
  options = host.options(options, "scene", "seed", "limit")
  if has_begun then host.fail("this test is inside another; move it to the top of the file") end
  if bodies[name] then host.fail("two tests are named %s; rename one", host.show(name)) end
  if options.scene then host.typed(options.scene, "the scene", "string") end
  local seed = host.whole(options.seed or 0, "the seed", 0)
  local limit = host.whole(options.limit or DEFAULT_LIMIT, "the limit", 1, HIGHEST_LIMIT)
  bodies[name] = body
  if not chosen then host.declare(name, body, options.scene, seed, limit) end
end)

host.load_file(path, globals)()
if not next(bodies) then
  host.fail("holds no tests; add test(\"name\", function() ... end), or move a helper to a folder")
end
if not chosen then return end
if not bodies[chosen] then
  host.fail("the file no longer makes this test; do not let its name depend on the scene")
end

has_begun, host.assertions = true, 0
bodies[chosen]()
if host.assertions == 0 then
  host.fail("the test has ended and asserted nothing; add an expect, or wait for something")
end
