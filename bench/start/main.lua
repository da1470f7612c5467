-- Takes the place of the common main.lua, since this workload is timed from outside.

---@return fun(): integer
function love.run()
  love.event.pump()
  love.graphics.clear()
  love.graphics.present()
  io.stderr:write('{"frames": 1}\n')
  return function()
    return 0
  end
end
