-- A chapter's scene: how it opens, how it is left, and the way back to the last postbox.
local finds = require("scripts.finds")

local chapter = {}

local PAPER = "#fbf1dc"
local UNIT = 18

---Stops the world and fades it to paper.
---@param seconds number
function chapter:leave(seconds)
  self.leaving = true
  scene:pause()
  scene:fade("out", { seconds = seconds, color = PAPER })
end

function chapter:start()
  local name = scene.blackboard.chapter
  local _, top, _, rows = world.layer_area("ground")
  self.bottom = (top + rows + 2) * UNIT
  finds.survey(name)
  local arriving = game.blackboard.place ~= "place." .. name
  if arriving then
    game.blackboard.place = "place." .. name
    game:checkpoint({ slot = "auto" })
    world.spawn("ui/chapter_card.prefab.json", vec(0, 0), { hour = "hour." .. name })
  end
  scene:fade("in", { seconds = arriving and 0.9 or 0.25, color = PAPER })
end

function chapter:update()
  if self.leaving then return end
  if input.pressed("retry") then scene:send("gave_up") end
  local ida = world.find("player").position
  if ida.y > self.bottom then scene:send("stumbled") end
  scene.emitter.offset = { ida.x, ida.y } -- petals, dust or fireflies
end

function chapter:on_gave_up()
  if self.leaving then return end
  scene:play_sound("sounds/wind_back.synth.json", { bus = "ui" })
  self:leave(0.25)
  game:return_to_checkpoint()
end

function chapter:on_stumbled()
  if self.leaving then return end
  world.find("player").sprite.clip = "hurt"
  scene:play_sound("sounds/stumble.synth.json")
  scene:shake({ strength = 2 })
  self:leave(0.45)
  game:return_to_checkpoint()
end

function chapter:on_crushed(event)
  if event.entity.name == "player" then self:on_stumbled() end
end

function chapter.on_framed()
  local card = world.find("chapter_card")
  if card then card:despawn() end
end

function chapter:walk_on()
  self:leave(0.8)
  game:go_to_scene({ scene = scene.blackboard.next })
end

---What is left behind is lost, so she is asked first.
function chapter:on_walked_on()
  if self.leaving then return end
  local coins, photographs = finds.left_here()
  if coins + photographs == 0 then return self:walk_on() end
  scene:open_screen("stock/screens/confirm.prefab.json", { blackboard = {
    question = "exit.ask", asker = "exit", coins_left = coins, photographs_left = photographs,
  } })
end

function chapter:on_confirmed(event)
  if event.entity.name == "exit" then self:walk_on() end
end

return chapter
