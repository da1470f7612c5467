-- The last cutscene: the key flies to the mainspring and winds the tower.

---@class Winding: Script
local winding = {}

---@async
---@param key Entity
local function wind_the_tower(key)
  local hero, spring = world.find("player"), world.find("mainspring")
  hero:stop()
  key:play_sound("stock/sounds/win.synth.json")
  key:burst({ count = 24, speed = 90, offset = { 0, -16 }, color = "#ffd957" })
  hero:say("winding.key")

  local socket = spring.position + vec(-12, -5)
  key:tween("transform.position", { to = socket, seconds = 1.4, ease = "back_in_out", wait = true })
  hero:face({ target = spring })
  hero:jump({ height = 16 })
  key.animation.speed = 4
  spring.animation.speed = 5
  spring:burst({ count = 40, speed = 150, life = 0.9, gravity = { 0, 200 }, color = "#ffd957" })
  spring:play_sound("stock/sounds/powerup.synth.json")
  scene:shake({ strength = 3, seconds = 1.2 })
  scene:rumble({ strong = 0.6, seconds = 1.2 })
  wait(1.2)
  hero:say("winding.wakes")
end

---It lies in `start`, and not in an event's callback, so that it outlasts a hot reload.
---@async
function winding:start()
  wait_for(function() return game.blackboard.found_key end)
  cutscene(function() wind_the_tower(self.entity) end, { bars = true })
  quests.clock:advance("wound")
  scene:go_to_scene({ scene = "scenes/ending.scene.json", fade = 0.4 })
end

return winding
