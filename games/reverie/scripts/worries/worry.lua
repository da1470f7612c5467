-- A worry's birth, hurts and end. It has no `update`: the crowd and its machine move it.
local feedback = require("scripts.feedback")
local unease = require("scripts.unease")

local worry = {}

function worry:start()
  unease.imbue(self.entity)
end

---@param event Event
function worry:on_damaged(event)
  feedback.hit(self.entity, event.amount)
end

function worry:on_died()
  feedback.fall(self.entity)
  self.entity:despawn()
end

return worry
