-- The gate's cutscene: the key opens it, and the camera shows what lies behind.

---@class Cutscene: Script
local unlocking = {}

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

---Takes the controls away or gives them back. A hero who cannot run cannot be stung.
---@param hero Entity
---@param resting boolean
local function rest_controls(hero, resting)
  scene:switch_system("control_top_downs", { on = not resting })
  hero.health.invulnerable = resting
  hero:stop()
end

---@async
---@param gate Entity
---@param hero Entity
local function open(gate, hero)
  world.find("key_label").text.visible = false
  local key = world.spawn("prefabs/held_key.prefab.json", hero.position + vec(0, -4))
  key:tween("transform.position", { to = gate.position + vec(-6, -6), ease = "back_in_out" })
  wait_for("expired", key)

  gate:animate("open_gate")
  gate:burst({ count = 24, speed = 90, offset = { 0, -10 }, color = "#ffd84f", depth = 2 })
  scene:shake({ strength = 2 })
end

---It lies in `start`, and not in an event's callback, so that it outlasts a hot reload.
---@async
function unlocking:start()
  wait_for(function() return game.blackboard.cutscene end)
  local gate, hero = self.entity, world.find("player")
  rest_controls(hero, true)

  parallel(
    function() say("The key fits!", 1.6) end,
    function() open(gate, hero) end)

  scene.camera.follow = "cheese"
  say("Sniff, sniff. Is that... cheese?", 1.8)
  scene.camera.follow = "player"

  rest_controls(hero, false)
  game.blackboard.cutscene = false
  gate:remove("solid")
  gate:remove("trigger")
end

return unlocking
