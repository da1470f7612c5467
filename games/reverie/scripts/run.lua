-- The dream scene's script: one run, from its seed to the waking or the morning. It keeps the
-- results on the game's blackboard as it goes, where the HUD and the next scene read them.
local glimmers = require("scripts.glimmers")
local unease = require("scripts.unease")

local run = {}

local SAND_PER_HOUR, KILLS_PER_GRAIN, SAND_FOR_DAWN = 10, 40, 60
local MUSIC = { [7] = "music/deep.music.json", [12] = "music/mare.music.json" } -- from these waves

local function tally()
  local results = game.blackboard
  local earned = SAND_PER_HOUR * math.max(results.run_wave - 1, 0)
    + results.run_kills // KILLS_PER_GRAIN
    + (results.run_won and SAND_FOR_DAWN or 0)
  results.run_sand = math.max(earned, 1)
end

---Takes the game's `next_seed` if the player has typed one. The scene calls this before its first
---wave is drawn.
function run.begin()
  local results = game.blackboard
  -- The tick is mixed in, or each launch of the game would open with the same dream.
  local fresh = 1 + (math.random(999999) + 7919 * world.tick()) % 999999
  results.run_seed = results.next_seed > 0 and results.next_seed or fresh
  results.next_seed, results.run_won, results.run_unbanked = 0, false, true
  results.run_wave, results.run_kills, results.run_seconds, results.run_sand = 0, 0, 0, 0
  game:seed_streams({ seed = results.run_seed })
end

function run:start()
  -- Edie's timers stand still while the cards are up, and the scene's do not.
  self.clock = world.find("player"):every(1, function()
    game:count("run_seconds")
    tally()
  end)
end

---@param event Event
function run.on_wave_started(_, event)
  game.blackboard.run_wave = event.amount
  glimmers.gather()
  scene:ripple_floor({ color = "#b8c4ff", strength = 0.45, radius = 26, seconds = 2.5 })
  scene:play_sound("sounds/wave.synth.json")
  if MUSIC[event.amount] then scene:play_music(MUSIC[event.amount], { crossfade = 3 }) end
end

---Ends the run, unless it has ended already: Edie and the Night Mare may fall together.
local function finish(self, won)
  if self.clock.done then return false end
  self.clock:cancel()
  game.blackboard.run_won = won
  tally()
  world.find("hud"):tween("widget.opacity", { to = 0, seconds = 0.6 })
  return true
end

---@param event Event
function run:on_died(event)
  if event.entity ~= world.find("player") or not finish(self, false) then return end
  scene:stop_music()
  scene:slow_motion({ speed = 0.5, seconds = 1 })
  wait(2)
  scene:go_to_scene({ scene = "scenes/waking.scene.json", fade = 0.8 })
end

function run:on_dawn()
  if not finish(self, true) then return end
  local edie = world.find("player")
  edie.health.invulnerable = true
  glimmers.gather()
  unease.lift()
  scene:play_music("music/morning.music.json", { crossfade = 2 })
  scene:blend_atmosphere({ to = "scenes/dawn.atmosphere.json", seconds = 3 })
  scene:ripple_floor({ color = "#ffe2a0", strength = 1.5, radius = 26, seconds = 3 })
  edie:tween("iso_camera.zoom", { to = 0.48, seconds = 4, ease = "sine_in_out" })
  edie:tween("iso_camera.offset", { to = edie.position * -1, seconds = 4, ease = "sine_in_out" })
  wait(5)
  scene:go_to_scene({ scene = "scenes/morning.scene.json", fade = 1 })
end

return run
