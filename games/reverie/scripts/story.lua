-- The scenes in the bedroom. Each scene's `build` starts the function of its name.
local bedroom = require("scripts.bedroom")
local profile = require("scripts.profile")

local story = {}

local LINES = 3 -- that the texts have for each part of the night
local WEARY_EVERY = 7 -- nights

local function show(screen, values)
  scene:open_screen(screen, { blackboard = values, wait = true })
end

local function tell(line)
  show("ui/telling.prefab.json", { line = line })
end

local function opening()
  tell("story.opening.1")
  bedroom.fizzle()
  tell("story.opening.2")
  bedroom.pose("sit")
  tell("story.opening.3")
  game.blackboard.introduced = true
end

local function go_to_bed()
  local values = game.blackboard
  if values.nights > 0 then
    local best = profile.hour(values.best_wave, values.mornings > 0)
    world.spawn("ui/records.prefab.json", vec(0, 0, 0), { best = best })
  end
  show("ui/bedside.prefab.json")
  bedroom.pose("sleep")
  wait(0.9)
  scene:go_to_scene({ scene = "scenes/dream.scene.json", fade = 0.6 })
end

local function furnish_for_night()
  bedroom.furnish()
  if game.blackboard.mornings > 0 then bedroom.light_candle(true) end
end

local function show_results(heading, line, record)
  local values = game.blackboard
  show("ui/results.prefab.json", {
    heading = heading, line = line, record = record,
    hour = profile.hour(values.run_wave, values.run_won),
    time = ("%d:%02d"):format(values.run_seconds // 60, values.run_seconds % 60),
  })
end

---What is said as she wakes.
---@param wave integer How far she got.
---@param nights integer How often she has tried, with this time.
---@param sand integer What the dream has left.
---@return string text
function story.waking_line(wave, nights, sand)
  if sand == 1 then return "waking.brief" end
  if nights <= 1 then return "waking.first" end
  if nights % WEARY_EVERY == 0 then return "waking.weary" end
  local part = wave >= 12 and "mare" or wave >= 8 and "late" or wave >= 4 and "middle" or "early"
  return ("waking.%s.%d"):format(part, 1 + nights % LINES)
end

function story.title()
  profile.bank()
  furnish_for_night()
  show("ui/title.prefab.json")
  if not game.blackboard.introduced then opening() end
  go_to_bed()
end

function story.bedside()
  furnish_for_night()
  go_to_bed()
end

function story.waking()
  local values, record = game.blackboard, profile.bank()
  furnish_for_night()
  bedroom.pose("wake")
  -- Nothing opens at once, or a last blink would dismiss it unread.
  wait(1.5)
  bedroom.pose("sit")
  local line = story.waking_line(values.run_wave, values.nights, values.run_sand)
  show_results("waking.heading", line, record)
  go_to_bed()
end

local function lean_in()
  local room = world.find("room")
  room:tween("iso_camera.zoom", { to = 1.9, seconds = 4, ease = "sine_in_out" })
  room:tween("iso_camera.offset", { to = { 1.1, 1.1, -2.3 }, seconds = 4, ease = "sine_in_out" })
end

function story.morning()
  profile.bank()
  bedroom.furnish()
  bedroom.pose("sleep")
  world.find("edie").model.motion_time = 1
  wait()
  bedroom.dawn(3)
  wait(2)
  tell("story.morning.1")
  tell("story.morning.2")
  bedroom.pose("wake")
  lean_in()
  wait(1.5)
  tell("story.morning.3")
  bedroom.pose("reach")
  wait(1.6)
  bedroom.light_candle()
  wait(1.6)
  bedroom.pose("sit")
  tell("story.morning.4")
  local line = game.blackboard.mornings > 1 and "morning.again" or "morning.first"
  show_results("morning.heading", line, false)
  show("ui/credits.prefab.json")
  scene:go_to_scene({ scene = "scenes/title.scene.json", fade = 1.5 })
end

return story
