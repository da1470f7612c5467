-- Waits for 30 ticks; moves for 60; loses one health, and turns after 15.
local guard = { doing = "wait" }

function guard:update()
  local entity, doing = self.entity, self.doing
  if doing == "move" then
    local position = entity.position
    position.x = position.x + entity.blackboard.speed / 60
  end
  self.ticks_left = self.ticks_left - 1
  if self.ticks_left > 0 then return end
  if doing == "wait" then
    self.doing, self.ticks_left = "move", 60
  elseif doing == "move" then
    self.doing, self.ticks_left = "hurt", 15
    entity.health.current = entity.health.current - 1
  else
    self.doing, self.ticks_left = "wait", 30
    entity.blackboard.speed = -entity.blackboard.speed
  end
end

return guard
