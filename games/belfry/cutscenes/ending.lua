-- The last minute runs. With all three memories, Hesper spends it on the stairs.
local stagecraft = require("cutscenes.stagecraft")
local cut, glide = stagecraft.cut, stagecraft.glide
local place, speak, narrate = stagecraft.place, stagecraft.speak, stagecraft.narrate

local ending = {}

local LAMPS = 10
local LIT = "#ffc060"

local function on_the_balcony()
  cut({ 0.8, 68.2, 15.5 }, { -0.5, 66.7, 8.8 })
  glide({ 0.4, 67.9, 13.8 }, { -0.5, 66.8, 8.8 }, 8)
end

local function hesper_stays()
  local hesper = world.find("hesper")
  hesper:say("ending.stays.1")
  hesper:say("ending.stays.2")
  stagecraft.run(world.find("tansy"), { -7.5, 66, 9.6 }, 1.4)
end

local function hesper_runs()
  local hesper, tansy = world.find("hesper"), world.find("tansy")
  hesper:say("ending.runs.1")
  speak(tansy, "ending.runs.2")
  hesper:tween({ field = "orientation.turn", to = -70, seconds = 0.6 })
  hesper:say("ending.runs.3")
  speak(tansy, "ending.runs.4")
  wait(0.8)
  speak(hesper, "ending.runs.5")
  world.find("verge"):say("ending.runs.6")
  stagecraft.run(hesper, { 8, 66, 9 }, 1.1)
end

local function strike_six()
  local tower, verge = world.find("tower"), world.find("verge")
  cut({ -6, 59, 44 }, { 0, 60, 9 })
  glide({ -4, 61, 48 }, { 0, 62, 9 }, 5)
  wait(1.2)
  scene:play_sound("sounds/tick.synth.json")
  tower.model.motion = "strike"
  wait(1)
  tower.model.motion = "ring"
  scene:play_sound("sounds/bell.synth.json")
  scene:shake({ strength = 3, seconds = 1 })
  wait(1.6)
  cut({ -1.9, 67.4, 11.2 }, { -2.5, 67.15, 8.3 })
  verge:say("ending.stuck")
  verge.model.motion = "cuckoo"
  scene:play_sound("sounds/cuckoo.synth.json")
  verge:say("ending.cuckoo")
  scene:start(function()
    for _ = 2, 6 do
      scene:play_sound("sounds/bell.synth.json", { volume = 0.6 })
      scene:play_sound("sounds/cuckoo.synth.json", { volume = 0.5 })
      wait(1.2)
    end
    tower.model.motion = "after"
  end)
  scene:play_music("music/ending.music.json", { fade_in = 4 })
end

local function goodbye()
  local hesper, linnet = world.find("hesper"), world.find("linnet")
  place(hesper, { 14.5, 0, 68 }, 0)
  cut({ 15.6, 1.2, 90.5 }, { 15, 2, 70 })
  glide({ 17, 1.5, 89.8 }, { 17.3, 0.85, 85.5 }, 3.6)
  stagecraft.run(hesper, { 16.7, 0, 85.5 }, 3.4)
  hesper.orientation.turn = 65
  linnet.orientation.turn = -70
  speak(hesper, "ending.runs.quay_1")
  speak(linnet, "ending.runs.quay_2")
  wait(0.8)
  hesper:say("ending.runs.quay_3")
  linnet:say("ending.runs.quay_4")
end

---@param came_down boolean
local function cast_off(came_down)
  local ferry, linnet = world.find("ferry"), world.find("linnet")
  place(linnet, { 19.6, 0, 83.8 }, 190)
  linnet:attach(ferry, { in_place = true })
  linnet:play_motion(came_down and "cheer" or "hold_up", { ends = "loop" })
  if came_down then
    place(world.find("hesper"), { 14.6, 0, 83.6 }, 25)
    world.find("hesper"):play_motion("cheer", { ends = "loop", rate = 0.8 })
  end
  cut({ 14.2, 1.7, 77.5 }, { 19, 1.6, 92 })
  ferry:tween({ field = "transform.position.z", to = 108, seconds = 9, ease = "sine_in" })
  scene:blend_atmosphere({ to = "art/town/sunset.atmosphere.json", seconds = 5 })
  wait(2.5)
  narrate(came_down and "ending.runs.ferry" or "ending.stays.ferry")
end

local function nightfall()
  local clouds = world.find("clouds")
  scene:blend_atmosphere({ to = "art/town/night.atmosphere.json", seconds = 3 })
  clouds:tween({ field = "model.tint", to = "#585898", seconds = 3 })
  world.find("ripples"):tween({ field = "model.tint", to = "#8090d0", seconds = 3 })
  world.find("gulls").model.visible = false
end

local function first_lamp()
  local tansy = world.find("tansy")
  place(tansy, { 12.5, 0, 76.5 }, -50)
  cut({ 13.4, 1.3, 82.2 }, { 12, 1.2, 76 })
  glide({ 13.2, 1.2, 81.4 }, { 12, 1.1, 76 }, 8)
  wait(2)
  tansy:play_motion("hold_up")
  wait(1.2)
  scene:play_sound("sounds/lamp.synth.json")
  world.find("lamp_2"):send("lit")
  wait(1)
  tansy:tween({ field = "orientation.turn", to = 0, seconds = 0.3 })
  tansy:play_motion("cheer")
  narrate("ending.lamp")
end

local function all_the_lamps()
  local town, windows = world.find("town"), {}
  world.find("stars").model.visible = true
  world.find("candle").lamp.on = game.blackboard.ending == "six_oclock"
  world.find("candle").billboard.visible = world.find("candle").lamp.on
  world.find("hesper"):stop_motion()
  world.find("ferry"):tween({ field = "transform.position.z", from = 98, to = 400, seconds = 300 })
  cut({ 0, 6, 104 }, { 12, 6, 60 })
  glide({ 62, 12, 190 }, { -30, 37, 14 }, 11)
  for number = 1, LAMPS do
    wait(0.55)
    world.find("lamp_" .. number):send("lit")
    scene:play_sound("sounds/lamp.synth.json", { volume = 0.3, pitch = 1 + number / 16 })
    if number % 3 == 0 then
      windows["windows_" .. number // 3] = LIT
      town.model.colors = windows
    end
  end
  wait(3)
end

local function tell()
  local came_down = game.blackboard.ending == "one_minute_more"
  on_the_balcony()
  wait(1)
  if came_down then hesper_runs() else hesper_stays() end
  strike_six()
  if came_down then goodbye() end
  cast_off(came_down)
  nightfall()
  first_lamp()
  all_the_lamps()
  narrate(came_down and "ending.runs.last" or "ending.stays.last")
  local title = "ending." .. game.blackboard.ending
  local card = world.spawn("ui/ending_card.prefab.json", vec(0, 0), { title = title })
  wait(4)
  if not came_down then narrate("ending.stays.clue") end
  card:despawn()
end

function ending.start()
  local remembered = game:counter({ name = "memories", at_least = 3 })
  game.blackboard.ending = remembered and "one_minute_more" or "six_oclock"
  cutscene(tell, { bars = true })
  scene:open_screen("ui/credits.prefab.json", { wait = true })
  game:new_game()
end

return ending
