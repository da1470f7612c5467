-- Ida sets the timer, and takes the last frame of the roll.
local caption = require("scripts.caption")

local ending = {}

---@param ida Entity
---@param x number
local function run_to(ida, x)
  ida:animate("run")
  local seconds = (x - ida.position.x) / 60
  ida:tween({ field = "transform.position.x", to = x, seconds = seconds, wait = true })
  ida:animate("idle")
end

local function take_the_picture()
  local ida = world.find("ida")
  scene:tween({ field = "lighting.darkness", to = 0, seconds = 14 })
  world.find("sun"):tween({ field = "sprite.tint", to = "#fff", seconds = 14, ease = "quad_in" })
  scene:fade("in", { seconds = 1, color = "#fbf1dc" })
  run_to(ida, 88)
  caption("ending.1")
  ida:animate("camera")
  caption("ending.2")
  ida:animate("idle")
  caption("ending.3")
  world.find("tripod").sprite.visible = true
  ida:animate("grip")
  wait(0.8)
  local timer = scene:every(0.4, function() scene:play_sound("sounds/tick.synth.json") end)
  run_to(ida, 208)
  ida.sprite.flip_x = true
  ida:animate("wave")
  wait(1.6)
  timer:cancel()
  scene:play_sound("sounds/shutter.synth.json")
  scene:fade("out", { seconds = 0.05, color = "#eddfc4" })
  wait(1)
  local last = world.spawn("ui/last_print.prefab.json", vec(0, 0))
  wait(10)
  last:despawn()
end

function ending.start()
  cutscene(take_the_picture)
  scene:open_screen("stock/screens/credits.prefab.json", { wait = true })
  game:new_game()
end

return ending
