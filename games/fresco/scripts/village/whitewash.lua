-- The mini-game: whiten the net loft's boards against the clock, while ducks walk them off again.
local paint = require("scripts.paint")

local whitewash = {}

local SECONDS = 20

local function count_white()
  local white = 0
  for _, cell in ipairs(paint.cells()) do
    if world.tile(cell.column, cell.row, "wash") then white = white + 1 end
  end
  return white
end

local function call(round, words, sound)
  round.call = words
  scene:play_sound(sound)
  wait(0.8)
  round.call = ""
end

local function run_clock(round)
  while round.seconds > 0 do
    wait(1)
    round.seconds = round.seconds - 1
    if round.seconds <= 5 then scene:play_sound("stock/sounds/click.synth.json") end
  end
end

local function keep_score(round)
  while true do
    round.boards = count_white()
    wait(0.1)
  end
end

---Plays one round.
---@return integer boards how many were white at the bell
function whitewash.play()
  local door = assert(world.find("to_square"))
  local round = assert(world.find("scoreboard")).blackboard
  scene:run("wash_floor")
  game.blackboard.pigment = "chalk"
  round.playing, round.seconds, round.boards = true, SECONDS, 0
  door:add("solid", { size = { 16, 16 } })
  scene:play_music("music/game.music.json", { crossfade = 0.3 })
  call(round, "whitewash.ready", "stock/sounds/blip.synth.json")

  scene.paintable.dry = false
  scene:start(call, round, "whitewash.go", "sounds/bell.synth.json")
  race(function() run_clock(round) end, function() keep_score(round) end)
  scene.paintable.dry = true
  round.boards = count_white()

  scene:play_music("music/village.music.json")
  call(round, "whitewash.stop", "sounds/bell.synth.json")
  door:remove("solid")
  round.playing = false
  return round.boards
end

return whitewash
