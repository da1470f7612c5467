-- A worry's birth, hurts and end. It has no `update`: the crowd and its machine move it.
local difficulty = require("scripts.worries.difficulty")
local feedback = require("scripts.feedback")
local unease = require("scripts.unease")

local worry = {}

function worry:start()
  local entity = self.entity
  difficulty.harden(entity)
  unease.imbue(entity)
  entity:tween("model.offset.y", { from = -1.2, to = 0, seconds = 0.35, ease = "back_out" })
  feedback.play_sparingly("sounds/spawn.synth.json", 30)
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
