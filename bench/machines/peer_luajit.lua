-- No engine: a table for each entity, and the states written out.
local starts = require("starts")
local peer, guards = {}, {}
local WAIT, MOVE, HURT = 1, 2, 3

for i, start in ipairs(starts) do
  guards[i] = { x = start[1], speed = start[3], ticks_left = start[4], state = WAIT, health = 100 }
end

local function leave_state(guard)
  if guard.state == WAIT then
    guard.state, guard.ticks_left = MOVE, 60
  elseif guard.state == MOVE then
    guard.state, guard.ticks_left, guard.health = HURT, 15, guard.health - 1
  else
    guard.state, guard.ticks_left, guard.speed = WAIT, 30, -guard.speed
  end
end

---@param seconds number
function peer.step(seconds)
  for i = 1, #guards do
    local guard = guards[i]
    if guard.state == MOVE then
      guard.x = guard.x + guard.speed * seconds
    end
    guard.ticks_left = guard.ticks_left - 1
    if guard.ticks_left == 0 then
      leave_state(guard)
    end
  end
end

---@return number
function peer.check()
  local sum = 0
  for i, guard in ipairs(guards) do
    sum = sum + math.abs(guard.x - starts[i][1]) + 100 - guard.health
  end
  return sum / #guards
end

return peer
