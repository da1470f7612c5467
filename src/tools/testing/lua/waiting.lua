-- Time passes only while a test waits. These take the place of the game's functions of the same
-- names, whose coroutines run within a tick.
local host = ...
local api = {}

local TICK_RATE = 60
local DEFAULT_LIMIT = 10 * TICK_RATE

-- By coroutine: how many of the game's events are too old for it to wait for.
local heard = {}

host.tick = coroutine.yield

function host.forget_events()
  heard[coroutine.running()] = host.count_events()
end

---@param ticks integer
function api.wait_ticks(ticks)
  for _ = 1, host.whole(ticks, "the number of ticks", 0) do host.tick() end
  host.forget_events()
end

---@param seconds number?
function api.wait(seconds)
  seconds = seconds or 0
  if type(seconds) ~= "number" or seconds < 0 then
    host.fail("the time cannot be %s; give seconds, from 0 up", host.show(seconds))
  end
  api.wait_ticks(math.max(math.floor(seconds * TICK_RATE + 0.5), 1))
end

local function wait_for_condition(condition, limit)
  for waited = 0, limit do
    api.wait_ticks(waited > 0 and 1 or 0)
    local result = condition()
    if result then return result end
  end
  host.fail("the condition is still false after %d ticks", limit)
end

local function take_event(name)
  local thread = coroutine.running()
  local event, number = host.next_event(name, heard[thread] or 0)
  heard[thread] = number or host.count_events()
  return event
end

local function wait_for_event(name, entity, detail, limit)
  local passed_over
  for waited = 0, limit do
    if waited > 0 then host.tick() end
    for event in take_event, name do
      if (not entity or event.entity == entity) and (not detail or event.detail == detail) then
        return event
      end
      passed_over = event
    end
  end
  if not passed_over then host.fail("no %s event came in %d ticks", host.show(name), limit) end
  host.fail("no such event came in %d ticks; the last of that name was %s", limit,
    host.show(passed_over))
end

---@param wanted string|function an event's name, or a condition
---@param ... any an entity, a detail and a table of options, each of which may be left out
---@return any
function api.wait_for(wanted, ...)
  local given = {}
  for i = 1, select("#", ...) do
    local sort = type((select(i, ...)))
    -- A nil is most often an entity that was not found, and must not stand for any entity.
    if given[sort] or (sort ~= "userdata" and sort ~= "string" and sort ~= "table") then
      host.fail("wait_for cannot take %s here; give an entity, a detail or { limit = ticks }",
        host.show((select(i, ...))))
    end
    given[sort] = select(i, ...)
  end
  local limit = host.options(given.table, "limit").limit or DEFAULT_LIMIT
  limit = host.whole(limit, "the limit", 0)
  host.assertions = host.assertions + 1
  if type(wanted) == "function" then return wait_for_condition(wanted, limit) end
  host.typed(wanted, "the event's name", "string")
  return wait_for_event(wanted, given.userdata, given.string, limit)
end

-- Gives each function a turn in each tick, until `enough` of them have ended. Returns their
-- results, and the number of the last to end.
local function branch_out(functions, enough)
  local branches, results, ended = {}, {}, 0
  for i = 1, math.max(functions.n, 1) do
    host.typed(functions[i], "a branch", "function")
    branches[i] = coroutine.create(functions[i])
    heard[branches[i]] = heard[coroutine.running()]
  end
  while true do
    for i, branch in ipairs(branches) do
      if coroutine.status(branch) ~= "dead" then
        local well, result = coroutine.resume(branch)
        if not well then error(result, 0) end
        if coroutine.status(branch) == "dead" then results[i], ended = result, ended + 1 end
        if ended == enough then
          for _, each in ipairs(branches) do heard[each] = nil end
          host.forget_events()
          return results, i
        end
      end
    end
    host.tick()
  end
end

---@param ... function
---@return any ... what each returned
function api.parallel(...)
  local count = select("#", ...)
  return table.unpack(branch_out(table.pack(...), count), 1, count)
end

---@param ... function
---@return integer winner
---@return any result
function api.race(...)
  local results, winner = branch_out(table.pack(...), 1)
  return winner, results[winner]
end

return api
