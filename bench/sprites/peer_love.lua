-- One SpriteBatch, refilled in each frame.
local starts = require("starts")
local peer, sprites = {}, {}

local pixels = love.image.newImageData(8, 8)
pixels:mapPixel(function()
  return 1, 0.6, 0.2, 0.5
end)
local batch = love.graphics.newSpriteBatch(love.graphics.newImage(pixels), #starts, "stream")
for i, start in ipairs(starts) do
  sprites[i] = { x = start[1], y = start[2], across = start[3], down = start[4] }
end

local function bounce(at, speed, most)
  if at < 0 then
    return -at, -speed
  elseif at > most then
    return 2 * most - at, -speed
  end
  return at, speed
end

---@param seconds number
function peer.step(seconds)
  for i = 1, #sprites do
    local sprite = sprites[i]
    sprite.x, sprite.across = bounce(sprite.x + sprite.across * seconds, sprite.across, 640)
    sprite.y, sprite.down = bounce(sprite.y + sprite.down * seconds, sprite.down, 360)
  end
end

function peer.draw()
  batch:clear()
  for i = 1, #sprites do
    batch:add(sprites[i].x - 4, sprites[i].y - 8)
  end
  love.graphics.draw(batch)
end

---@return number
function peer.check()
  local sum = 0
  for i, sprite in ipairs(sprites) do
    sum = sum + math.sqrt((sprite.x - starts[i][1]) ^ 2 + (sprite.y - starts[i][2]) ^ 2)
  end
  return sum / #sprites
end

return peer
