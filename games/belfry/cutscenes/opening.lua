-- Lull, the ferry, and Tansy at the end of her patience.
local stagecraft = require("cutscenes.stagecraft")
local cut, glide = stagecraft.cut, stagecraft.glide

local opening = {}

local function tell()
  local tansy = world.find("tansy")
  cut({ -8, 54, 42 }, { 0, 54, 9 })
  glide({ -52, 26, 150 }, { 0, 36, 9 }, 12)
  scene:fade("in", { seconds = 1 })
  stagecraft.narrate("opening.1")
  stagecraft.narrate("opening.2")

  stagecraft.place(world.find("linnet"), { 18.1, 0, 85.5 }, -150)
  cut({ 11, 2.2, 80.5 }, { 19, 1.4, 87.5 })
  glide({ 13.4, 1.5, 82 }, { 18.6, 0.8, 86.4 }, 7)
  stagecraft.narrate("opening.3")

  cut({ 13.6, 1, 83 }, { 11.7, 1, 76.5 })
  glide({ 13.2, 0.8, 81.8 }, { 11.7, 1, 76.5 }, 6)
  stagecraft.narrate("opening.4")
  tansy:tween({ field = "orientation.turn", to = 15, seconds = 0.4, wait = true })
  stagecraft.speak(tansy, "opening.5")
  glide({ 13.2, 0.8, 81.8 }, { 7, 15, 50 }, 2.4)
  stagecraft.run(tansy, { 14, 0, 66 }, 2.2)
  scene:fade("out", { seconds = 0.6 })
end

function opening.start()
  cutscene(tell, { bars = true })
  game:go_to_scene({ scene = "scenes/tower.scene.json" })
end

return opening
