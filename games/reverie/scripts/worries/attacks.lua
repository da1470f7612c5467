-- What the worries' machines call as they attack or heal. Each gets the worry, and the action's
-- parameters last.
local feedback = require("scripts.feedback")
local hazards = require("scripts.worries.hazards")

local attacks = {}

---Turns to where Edie will be in `lead` seconds, and marks the lane of the rush.
---@param worry Entity
---@param rush { lead: number, length: number, seconds: number, sound: string? }
function attacks.take_aim(worry, _, rush)
  worry:face({ direction = hazards.way_to(worry, hazards.ahead_of_edie(rush.lead)) })
  hazards.lane(worry, rush.length, rush.seconds)
  if rush.sound then feedback.play_sparingly(rush.sound, 20) end
end

---One shot at Edie, and if she is on the move, another to meet her.
---@param worry Entity
---@param shot { speed: number }
function attacks.whisper(worry, _, shot)
  feedback.play_sparingly("sounds/whisper.synth.json", 20)
  local here = hazards.ahead_of_edie(0)
  local there = hazards.ahead_of_edie((here - worry.position):length() / shot.speed)
  hazards.word(worry, hazards.way_to(worry, here) * shot.speed, worry:stat("damage"))
  if (there - here):length() > 1 then
    hazards.word(worry, hazards.way_to(worry, there) * shot.speed, worry:stat("damage"))
  end
end

---A blast round the worry, which is called off if that falls first.
---@param worry Entity
---@param steam { radius: number, seconds: number }
function attacks.boil(worry, _, steam)
  hazards.blast(worry.position, steam.radius, steam.seconds, worry:stat("damage"))
    :attach({ to = worry })
end

---Heals the most hurt. One Grudge never pours for another, or two would last for ever.
---@param grudge Entity
---@param tea { radius: number, most: integer }
function attacks.pour(grudge, _, tea)
  local search = {
    who = grudge, side = "allies", hurt = true, order = "most_hurt", radius = tea.radius,
  }
  local served = 0
  for _, patient in ipairs(world.nearby(grudge.position, search)) do
    if served < tea.most and patient.name ~= "grudge" then
      served = served + 1
      if served == 1 then grudge:face({ target = patient }) end
      feedback.play_sparingly("sounds/heal.synth.json", 30)
      local beam = world.spawn("prefabs/worries/tea.prefab.json", grudge.position)
      beam:attach({ to = grudge, offset = { 0, 0.85, 1.1 } })
      beam.blackboard.patient = patient
      beam.glow_beam.to = "$patient"
      grudge:heal({ target = patient, amount = grudge:stat("healing") * patient:stat("thirst", 1) })
      patient:tween("model.flash", { from = "#4cff5a90", to = "#4cff5a00", seconds = 0.3 })
    end
  end
end

return attacks
