-- Painting and fighting, by the player's inputs alone.
local paint = require("scripts.paint")

local brush = {}

local ACTIONS = { n = "up", e = "right", s = "down", w = "left" }

---@return Entity
function brush.wren() return expect(world.find("player"), "the painter") end

---Where the painter stands when she is in the middle of a cell.
---@param column integer
---@param row integer
---@return Vec
function brush.place(column, row) return world.cell_middle(column, row) + vec(0, 4) end

---Holds the directions nearest to a way, and no others.
---@param way Vec
function brush.lean(way)
  local least = math.max(math.abs(way.x), math.abs(way.y)) * 0.4
  for side, step in pairs(paint.sides) do
    if way:dot(step) > least then hold(ACTIONS[side]) else release(ACTIONS[side]) end
  end
end

---Trails the brush from where she stands. It gives up if she is knocked off her stroke.
---@param sides string such as "eesw"
function brush.trail(sides)
  local wren = brush.wren()
  hold("brush")
  wait_ticks(2)
  for side in sides:gmatch(".") do
    local from = paint.key(paint.cell_under(wren))
    hold(ACTIONS[side])
    wait_for(function()
      return not (wren.alive and wren.variables.stroke) or paint.key(paint.cell_under(wren)) ~= from
    end, { limit = 60 })
    release(ACTIONS[side])
    wait_ticks(1)
    if not (wren.alive and wren.variables.stroke) then break end
  end
  release()
  wait_ticks(2)
end

---Walks to a cell, and paints one stroke from there.
---@param column integer
---@param row integer
---@param sides string
function brush.stroke(column, row, sides)
  walk_to(brush.place(column, row))
  brush.trail(sides)
end

---Walks to a cell, and presses an action while facing to one side.
---@param column integer
---@param row integer
---@param side string
---@param action "confirm"|"swing"
function brush.act(column, row, side, action)
  walk_to(brush.place(column, row))
  press(ACTIONS[side], 6)
  press(action)
  wait(0.35)
end

---The living monster that is nearest to her.
---@return Entity?
function brush.nearest_monster()
  local wren, nearest, least = brush.wren(), nil, math.huge
  for monster, health in world.each("health") do
    local distance = (monster.position - wren.position):length()
    if monster ~= wren and not health.dead and distance < least then
      nearest, least = monster, distance
    end
  end
  return nearest
end

---One tick of going for a monster, and swinging when it is in reach.
---@param monster Entity
function brush.attack(monster)
  local wren = brush.wren()
  local way = monster.position - wren.position
  release()
  if way:length() > 24 then
    brush.lean((wren:path_to(monster)[1] or monster.position) - wren.position)
  elseif wren.body.facing:unit():dot(way:unit()) < 0.85 then
    brush.lean(way)
  elseif not wren.variables.swinging and not input.held("swing") then
    hold("swing")
  end
  wait_ticks(1)
end

---Paints out every monster in the room.
function brush.fight()
  for _ = 1, 3600 do
    local monster = brush.nearest_monster()
    if not monster then break end
    brush.attack(monster)
  end
  release()
  expect_equal(brush.nearest_monster(), nil, "the monster that is left")
  wait(0.35)
end

return brush
