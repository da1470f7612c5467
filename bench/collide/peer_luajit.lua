-- No engine: C arrays, and only what this one level needs. No body moves a whole cell in a tick.
local ffi = require("ffi")
local starts = require("starts")
local floor, min = math.floor, math.min
local peer, count = {}, #starts

local cells, next_cell = ffi.new("uint8_t[?]", 256 * 256), 0
for row in io.lines("cells.txt") do
  for cell in row:gmatch(".") do
    cells[next_cell], next_cell = cell == "#" and 1 or 0, next_cell + 1
  end
end

-- A body's x and y are its top left corner.
local bodies = ffi.new("struct { double x, y, down; int direction, since_hop; }[?]", count)
for i, start in ipairs(starts) do
  bodies[i - 1] = { start[1] - 4, start[2] - 8, 0, start[3], start[4] }
end

local function cell_of(at)
  return floor(at * (1 / 16))
end

local function walk(body, seconds)
  local direction = body.direction
  local x = body.x + direction * 60 * seconds
  local column = cell_of(x + 3.9995 + direction * 3.9995)
  if cells[cell_of(body.y) * 256 + column] + cells[cell_of(body.y + 7.999) * 256 + column] > 0 then
    x, body.direction = column * 16 + 4 - direction * 12, -direction
  end
  body.x = x
end

local function fall(body, seconds)
  local down = min(body.down + 900 * seconds, 900)
  local y = body.y + down * seconds
  local row = cell_of(down > 0 and y + 7.999 or y)
  body.since_hop = body.since_hop + 1
  if cells[row * 256 + cell_of(body.x)] + cells[row * 256 + cell_of(body.x + 7.999)] > 0 then
    if down <= 0 then
      y, down = row * 16 + 16, 0
    elseif body.since_hop >= 60 then
      y, down, body.since_hop = row * 16 - 8, -200, 0
    else
      y, down = row * 16 - 8, 0
    end
  end
  body.y, body.down = y, down
end

---@param seconds number
function peer.step(seconds)
  for i = 0, count - 1 do
    walk(bodies[i], seconds)
    fall(bodies[i], seconds)
  end
end

---@return number
function peer.check()
  local sum = 0
  for i, start in ipairs(starts) do
    local body = bodies[i - 1]
    sum = sum + math.sqrt((body.x + 4 - start[1]) ^ 2 + (body.y + 8 - start[2]) ^ 2)
  end
  return sum / count
end

return peer
