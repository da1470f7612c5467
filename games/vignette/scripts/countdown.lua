-- A timed switch ticks, and shows how long it has left.
local countdown = {}

local WIDTH = 16

function countdown:update()
  local it = self.entity
  local left = it.switch.ticks_left
  if left == 0 or (it.plate and it.plate.pressed) then return end
  local corner = it.position + vec(-WIDTH / 2, -30)
  local share = left / (it.switch.seconds * 60)
  draw.rectangle(corner - vec(1, 1), { WIDTH + 2, 4 }, "#33263f")
  draw.rectangle(corner, { math.ceil(WIDTH * share), 2 }, "#ffd75e")
  if left % (left > 60 and 30 or 10) == 0 then it:play_sound("sounds/tick.synth.json") end
end

return countdown
