-- What is seen and heard when a worry is hit or falls.
local glimmers = require("scripts.glimmers")
local numbers = require("scripts.numbers")
local unease = require("scripts.unease")

local feedback = {}

local SLIGHT = 5 -- damage below which a hit is played down

local last_heard = {}

---Plays a sound unless it was played in the last few ticks, so that a hundred hits are no din.
---@param sound string
---@param ticks integer
function feedback.play_sparingly(sound, ticks)
  if world.tick() - (last_heard[sound] or -ticks) < ticks then return end
  last_heard[sound] = world.tick()
  game:play_sound(sound, { pitch_variation = 2 })
end

---A flash, and a number that rises.
---@param victim Entity
---@param amount number
function feedback.hit(victim, amount)
  -- A burn or a beam only flickers, or it would hide the blush that warns of a blow.
  local flash = amount < SLIGHT and "#ffffff40" or "#ffffffc0"
  victim:tween("model.flash", { from = flash, to = "#ffffff00", seconds = 0.13 })
  if numbers.show(victim, amount) < SLIGHT then return end
  feedback.play_sparingly("sounds/hit.synth.json", 5)
end

---A puff of down, a ripple, a calmer quilt, and the worry's glimmers.
---@param worry Entity
function feedback.fall(worry)
  worry:burst({
    count = 9, offset = { 0, 0.6, 0 }, speed = 4, slowing = 0.9, life = 0.5, size = 0.4,
    end_scale = 0.2, color = "#d8d4ff", emission = 0.5,
  })
  worry:ripple_floor({ color = "#7fe8d8", strength = 0.55, radius = 3.2, seconds = 0.7 })
  unease.soothe(worry)
  glimmers.drop(worry.position, worry.blackboard.worth or 0)
  game:count("run_kills")
  feedback.play_sparingly("sounds/fall.synth.json", 6)
end

return feedback
