-- Flies east at two metres a tick. In each chunk it digs a shaft, builds a wall and leaves a
-- marker, and on the way back it counts the chunks that have all three.
-- luacheck: read globals world land vec wait
-- luacheck: globals game
local rover = {}

local SAVE_EVERY = 250

local function at(chunk, x, y, z)
  return vec(chunk * 16 + x, y, z)
end

-- No two neighbours are alike.
local function wall_end(chunk)
  return at(chunk, 2 + chunk % 13, 58, 3)
end

local function edit(chunk)
  land.fill(at(chunk, 4, 1, 4), at(chunk, 5, 40, 5), "air")
  land.fill(at(chunk, 1, 56, 3), wall_end(chunk), "bricks")
  world.spawn("marker.prefab.json", at(chunk, 8, 60, 8), { chunk = chunk })
end

local function is_as_left(chunk)
  local markers = 0
  for entity, _, board in world.each("resident", "blackboard") do
    if entity.name == "marker" and board.chunk == chunk then markers = markers + 1 end
  end
  return markers == 1 and land.cube(at(chunk, 4, 1, 4)) == "air"
    and land.cube(wall_end(chunk)) == "bricks"
    and land.cube(wall_end(chunk) + vec(1, 0, 0)) ~= "bricks"
end

function rover:cross(way)
  for _ = 1, 8 do
    self.entity.position = self.entity.position + vec(2 * way, 0, 0)
    wait(1 / 60)
  end
  game.blackboard.chunk = game.blackboard.chunk + way
end

function rover:on_out()
  local board = game.blackboard
  while board.chunk < board.chunks do
    edit(board.chunk)
    if board.chunk % SAVE_EVERY == 0 then game:save() end
    self:cross(1)
  end
  board.has_arrived = true
end

function rover:on_back()
  local board = game.blackboard
  while board.chunk > board.goal do
    self:cross(-1)
    if is_as_left(board.chunk) then game:count("found") end
  end
  game:save()
  board.has_arrived = true
end

return rover
