-- love.physics: each run of solid cells is one fixture, and each walker a body that cannot turn.
local starts = require("starts")
local peer, walkers = {}, {}

love.physics.setMeter(16)
local world = love.physics.newWorld(0, 900)

local ground, top = love.physics.newBody(world), 0
for row in io.lines("cells.txt") do
  for first, after in row:gmatch("()#+()") do
    local left, width = (first - 1) * 16, (after - first) * 16
    local shape = love.physics.newRectangleShape(left + width / 2, top + 8, width, 16)
    love.physics.newFixture(ground, shape):setFriction(0)
  end
  top = top + 16
end

local box = love.physics.newRectangleShape(0, -4, 8, 8)
for i, start in ipairs(starts) do
  local body = love.physics.newBody(world, start[1], start[2], "dynamic")
  love.physics.newFixture(body, box):setGroupIndex(-1) -- one negative group never collides
  body:setFixedRotation(true)
  body:setLinearVelocity(start[3] * 60, 1)
  walkers[i] = { body = body, direction = start[3], since_hop = start[4] }
end

-- A speed that the last step took away tells of a wall or a floor, more cheaply than contacts do.
---@param seconds number
function peer.step(seconds)
  for i = 1, #walkers do
    local walker = walkers[i]
    local across, down = walker.body:getLinearVelocity()
    if math.abs(across) < 1 then
      walker.direction = -walker.direction
    end
    walker.since_hop = walker.since_hop + 1
    if walker.since_hop >= 60 and math.abs(down) < 0.5 then
      walker.since_hop, down = 0, -200
    end
    walker.body:setLinearVelocity(walker.direction * 60, down)
  end
  world:update(seconds)
end

---@return number
function peer.check()
  local sum = 0
  for i, walker in ipairs(walkers) do
    local x, y = walker.body:getPosition()
    sum = sum + math.sqrt((x - starts[i][1]) ^ 2 + (y - starts[i][2]) ^ 2)
  end
  return sum / #walkers
end

return peer
