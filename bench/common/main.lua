-- Times peer_love.lua. This is LÖVE's own main loop without its sleep.
local peer = require("peer_love")

local function frame()
  love.event.pump()
  for _ in love.event.poll() do
  end
  peer.step(1 / 60)
  if peer.draw then
    love.graphics.clear()
    peer.draw()
    love.graphics.present()
  end
end

-- The default shows the error in the window, and waits for a person.
---@param message any
function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message)), "\n")
  os.exit(1)
end

---@return fun(): integer
function love.run()
  local warm_up, frames = tonumber(os.getenv("WARM_UP")), tonumber(os.getenv("FRAMES"))
  for _ = 1, warm_up do
    frame()
  end
  local began = love.timer.getTime()
  for _ = warm_up + 1, frames do
    frame()
  end
  local milliseconds = (love.timer.getTime() - began) * 1000 / (frames - warm_up)
  io.stderr:write(("result %.4f %.3f\n"):format(milliseconds, peer.check()))
  return function()
    return 0
  end
end
