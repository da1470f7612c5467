-- The last cutscene: the key flies to the mainspring and winds the tower.

---@class Winding: Script
local winding = {}

---Shows a line for some seconds, or until the player presses jump.
---@async
---@param words string
---@param seconds number
local function say(words, seconds)
  local caption = world.find("caption") or world.spawn("prefabs/caption.prefab.json", { 160, 180 })
  caption.text.text = words
  race(
    function() wait(seconds) end,
    function()
      wait() -- or one press would skip the next line too
      wait_for(function() return input.pressed("jump") end)
    end)
  caption:despawn()
end

---It lies in `start`, and not in an event's callback, so that it outlasts a hot reload.
---@async
function winding:start()
  wait_for(function() return game.blackboard.cutscene end)
  local key, hero, spring = self.entity, world.find("player"), world.find("mainspring")
  scene:switch_system("control_platformers", { on = false })
  hero:stop()

  parallel(
    function() say("The key to the clock!", 1.8) end,
    function()
      key:burst({ count = 24, speed = 90, offset = { 0, -16 }, color = "#ffd957" })
      local socket = spring.position + vec(-12, -5)
      key:tween("transform.position",
        { to = socket, seconds = 1.4, ease = "back_in_out", wait = true })
    end)

  hero:face({ target = spring })
  hero:jump({ height = 16 })
  key.animation.speed = 4
  spring.animation.speed = 5
  spring:burst({ count = 40, speed = 150, life = 0.9, gravity = { 0, 200 }, color = "#ffd957" })
  scene:shake({ strength = 3, seconds = 1.2 })
  say("Tick, tock. The tower wakes up.", 2)

  game.blackboard.cutscene = false
  scene:go_to_scene({ scene = "scenes/ending.scene.json" })
end

return winding
