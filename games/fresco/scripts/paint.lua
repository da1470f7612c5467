-- Paint on the floor. A scene's `paintable` names some tile layers as coats. A coat holds strokes
-- of one pigment, as linked tiles, and a change of pigment begins the next coat.
local paint = {}

---@alias Pigment "chalk"|"ochre"|"madder"
---@alias Cell { column: integer, row: integer }

---The tile of each pigment, in scenes/ruin/ruin.tileset.json.
paint.tiles = { chalk = "1", ochre = "2", madder = "3" }
local pigments = { ["1"] = "chalk", ["2"] = "ochre", ["3"] = "madder" }

---From a cell to its neighbour on each side, in columns and rows.
paint.sides = { n = { 0, -1 }, e = { 1, 0 }, s = { 0, 1 }, w = { -1, 0 } }

---@param cell Cell
---@param side string n, e, s or w
---@return Cell
function paint.beside(cell, side)
  local step = paint.sides[side]
  return { column = cell.column + step[1], row = cell.row + step[2] }
end

---A number that stands for a cell in a set.
---@param cell Cell
---@return integer
function paint.key(cell) return cell.row * 1024 + cell.column end

---The side of one cell on which another lies, if they are neighbours.
---@param from Cell
---@param to Cell
---@return string?
function paint.side_toward(from, to)
  for side, step in pairs(paint.sides) do
    if to.column - from.column == step[1] and to.row - from.row == step[2] then return side end
  end
end

---The cell that the middle of an entity's body is in.
---@param entity Entity
---@return Cell
function paint.cell_under(entity)
  local column, row = world.cell_at(entity.position - vec(0, entity.body.size.y / 2))
  return { column = column, row = row }
end

---Every cell of the scene, row by row.
---@return Cell[]
function paint.cells()
  local cells = {}
  local left, top, width, height = world.layer_area()
  for row = top, top + height - 1 do
    for column = left, left + width - 1 do cells[#cells + 1] = { column = column, row = row } end
  end
  return cells
end

---Whether the floor takes paint there.
---@param cell Cell
---@return boolean
function paint.takes(cell)
  local floor = scene.paintable
  if not floor or floor.dry then return false end
  local ground = world.tile(cell.column, cell.row)
  return ground ~= nil and (not floor.only_on or floor.only_on:find(ground, 1, true) ~= nil)
end

---What lies on a cell, from the lowest coat up.
---@param cell Cell
---@return { pigment: Pigment, links: string }[]
function paint.coats_at(cell)
  local coats = {}
  for _, layer in ipairs(scene.paintable.coats) do
    local pigment = pigments[world.tile(cell.column, cell.row, layer)]
    if pigment then
      coats[#coats + 1] = { pigment = pigment, links = world.links(cell.column, cell.row, layer) }
    end
  end
  return coats
end

---What shows of some coats: the pigment that leaves by each side, and the one in the middle.
---@param coats { pigment: Pigment, links: string }[]
---@return table<string, Pigment>
---@return Pigment?
function paint.seen(coats)
  local sides, top = {}, nil
  for _, coat in ipairs(coats) do
    for side in coat.links:gmatch(".") do sides[side], top = coat.pigment, coat.pigment end
  end
  return sides, top
end

---The pigment and number of the highest coat that has any paint.
---@return Pigment?
---@return integer
function paint.top_coat()
  local layers, cells = scene.paintable.coats, paint.cells()
  for number = #layers, 1, -1 do
    for _, cell in ipairs(cells) do
      local pigment = pigments[world.tile(cell.column, cell.row, layers[number])]
      if pigment then return pigment, number end
    end
  end
  return nil, 0
end

---The layer for a new stroke. When there are no more, the last one takes every pigment.
---@param pigment Pigment
---@return string
function paint.layer_for(pigment)
  local layers = scene.paintable.coats
  local top, number = paint.top_coat()
  return layers[top == pigment and number or math.min(number + 1, #layers)]
end

---Sets the brush down on a cell.
---@param cell Cell
---@param pigment Pigment
---@param layer string
function paint.dab(cell, pigment, layer)
  local tile = paint.tiles[pigment]
  if paint.takes(cell) and world.tile(cell.column, cell.row, layer) ~= tile then
    world.set_tile(cell.column, cell.row, tile, layer)
  end
end

---Takes the brush off a cell. A dab that joins nothing dries away, so none is left by mistake.
---@param cell Cell
---@param layer string
function paint.lift(cell, layer)
  if paint.takes(cell) and scene.paintable.rubs_out
    and world.links(cell.column, cell.row, layer) == "" then
    world.set_tile(cell.column, cell.row, nil, layer)
  end
end

---Drags the brush from one cell to the next. Going along wet paint rubs it out.
---@param from Cell
---@param to Cell
---@param pigment Pigment
---@param layer string
---@return "joined"|"rubbed"|nil
function paint.drag(from, to, pigment, layer)
  local side, result = paint.side_toward(from, to), nil
  paint.dab(from, pigment, layer)
  paint.dab(to, pigment, layer)
  if side and paint.takes(from) and paint.takes(to) then
    if scene.paintable.rubs_out and world.links(from.column, from.row, layer):find(side) then
      world.unlink_tiles(from.column, from.row, to.column, to.row, layer)
      result = "rubbed"
    else
      world.link_tiles(from.column, from.row, to.column, to.row, nil, layer)
      result = "joined"
    end
  end
  paint.lift(from, layer)
  return result
end

---Takes every coat off a cell.
---@param cell Cell
---@return boolean wiped Whether there was any.
function paint.wipe(cell)
  if not paint.takes(cell) or #paint.coats_at(cell) == 0 then return false end
  for _, layer in ipairs(scene.paintable.coats) do
    world.set_tile(cell.column, cell.row, nil, layer)
    for side in pairs(paint.sides) do paint.lift(paint.beside(cell, side), layer) end
  end
  return true
end

return paint
