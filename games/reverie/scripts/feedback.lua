-- What is seen and heard when a worry is hit or falls.
local glimmers = require("scripts.glimmers")
local unease = require("scripts.unease")

local feedback = {}

local MOST_NUMBERS = 20 -- on the screen at once; beyond that the oldest goes
local GATHERING = 15 -- ticks in which further hits on one worry add to its number
local SLIGHT, HEAVY = 5, 40 -- damage below which a hit is played down, and from which it is gold

local numbers = {} -- the oldest first
local shown = 0 -- how many there have been
local last_heard = {}

---Plays a sound unless it was played in the last few ticks, so that a hundred hits are no din.
---@param sound string
---@param ticks integer
function feedback.play_sparingly(sound, ticks)
  if world.tick() - (last_heard[sound] or -ticks) < ticks then return end
  last_heard[sound] = world.tick()
  game:play_sound(sound, { pitch_variation = 2 })
end

local function number_for(victim)
  for index = #numbers, 1, -1 do
    local number = numbers[index]
    if world.tick() - number.born > GATHERING then break end
    if number.victim == victim and number.label.alive then return number end
  end
  if #numbers == MOST_NUMBERS then
    local oldest = table.remove(numbers, 1)
    if oldest.label.alive then oldest.label:despawn() end
  end
  -- Each starts a little aside from the last, so that they do not cover one another.
  shown = shown + 1
  local aside = (shown % 3 - 1) * 0.35
  local offset = vec(aside, 1.5 + shown % 2 * 0.45, -aside)
  local label = world.spawn("prefabs/number.prefab.json", victim.position + offset)
  numbers[#numbers + 1] = { victim = victim, label = label, born = world.tick(), sum = 0 }
  return numbers[#numbers]
end

---A flash, and a number that rises.
---@param victim Entity
---@param amount number
function feedback.hit(victim, amount)
  -- A burn or a beam only flickers, or it would hide the blush that warns of a blow.
  local flash = amount < SLIGHT and "#ffffff40" or "#ffffffc0"
  victim:tween("model.flash", { from = flash, to = "#ffffff00", seconds = 0.13 })
  local number = number_for(victim)
  number.sum = number.sum + amount
  number.label.blackboard.amount = math.max(1, math.floor(number.sum + 0.5))
  if number.sum < SLIGHT then return end
  local heavy, text = number.sum >= HEAVY, number.label.text
  text.color, text.size = heavy and "#ffd45a" or "#fff8e8", heavy and 14 or 11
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
