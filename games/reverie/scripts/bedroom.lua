-- What happens in the bedroom: comforts arrive, Edie tries her candle, and the sun comes up.
local comforts = require("scripts.comforts")

local bedroom = {}

local function sparkle(entity, count, speed)
  entity:burst({
    count = count, speed = speed, life = 1, slowing = 0.9, size = 0.14, end_scale = 0,
    sheet = "models/marks.pixels.json", clip = "star", color = "#ffe9a8", emission = 1,
  })
end

local function place(comfort)
  local replaced = comfort.replaces and world.find(comfort.replaces)
  if replaced then replaced:despawn() end
  local entity = world.spawn("prefabs/bedroom/comfort.prefab.json", comfort.at)
  entity.model.model, entity.model.motion = comfort.model, comfort.motion
  entity:add("orientation", comfort.turn)
  scene.blackboard["shown." .. comfort.key] = entity
  return entity
end

---Sets out all that she has bought.
function bedroom.furnish()
  for _, comfort in ipairs(comforts.all()) do
    if comforts.rank(comfort) > 0 then place(comfort) end
  end
end

---Shows off a comfort that has just been bought.
---@param comfort Comfort
function bedroom.present(comfort)
  local entity = scene.blackboard["shown." .. comfort.key] or place(comfort)
  entity:tween("model.scale", {
    from = { 0.2, 0.2, 0.2 }, to = { 1, 1, 1 }, seconds = 0.5, ease = "back_out",
  })
  sparkle(entity, 14, 1.4)
end

---@param motion string One of the animations in models/bedroom/edie.model.json.
function bedroom.pose(motion)
  world.find("edie").model.motion = motion
end

---She reaches for the candle, and gets a spark or two.
function bedroom.fizzle()
  bedroom.pose("reach")
  scene:after(1, function() sparkle(world.find("wick"), 3, 0.5) end)
end

---@param quietly? boolean It has been burning all along.
function bedroom.light_candle(quietly)
  local wick = world.find("wick")
  world.spawn("prefabs/bedroom/flame.prefab.json", wick.position)
  if quietly then return end
  sparkle(wick, 30, 2)
  scene:play_sound("sounds/rare_card.synth.json")
end

---@param seconds number
function bedroom.dawn(seconds)
  world.find("sky").model.colors = { sky = "#ffd9a8", moon = "#fffbe8", stars = "#ffd9a8" }
  scene:blend_atmosphere({ to = "scenes/morning.atmosphere.json", seconds = seconds })
end

return bedroom
