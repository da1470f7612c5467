-- Judges the paint on the floor against a scene's `puzzle`. Each kind of puzzle is one function.
local paint = require("scripts.paint")

local judge = {}

---@class Verdict
---@field solved boolean
---@field faults Cell[] Where there is paint that cannot be part of the answer.

local LINKS = {
  ["╵"] = "n", ["╶"] = "e", ["╷"] = "s", ["╴"] = "w", ["│"] = "ns", ["─"] = "ew",
  ["└"] = "ne", ["┌"] = "es", ["┐"] = "sw", ["┘"] = "nw",
  ["├"] = "nes", ["┬"] = "esw", ["┤"] = "nsw", ["┴"] = "new", ["┼"] = "nesw",
}
local LINKS_ON = { g = 2, S = 1, E = 1, X = 4 } -- in one stroke, by the tile of the canvas
local OPPOSITE = { n = "s", e = "w", s = "n", w = "e" }

local function ground(cell) return world.tile(cell.column, cell.row) end

local function canvas()
  local cells = {}
  for _, cell in ipairs(paint.cells()) do
    if LINKS_ON[ground(cell)] then cells[#cells + 1] = cell end
  end
  return cells
end

local function marked(mark)
  for _, cell in ipairs(canvas()) do
    if ground(cell) == mark then return cell end
  end
end

---The pieces of a picture, from the lowest coat up. Columns and rows count from 0.
---@param picture { pigment: Pigment, rows: string[] }[]
---@return { column: integer, row: integer, pigment: Pigment, links: string }[]
function judge.pieces(picture)
  local pieces = {}
  for _, coat in ipairs(picture) do
    for row, line in ipairs(coat.rows) do
      local column = 0
      for character in line:gmatch(utf8.charpattern) do
        if LINKS[character] then
          pieces[#pieces + 1] =
            { column = column, row = row - 1, pigment = coat.pigment, links = LINKS[character] }
        end
        column = column + 1
      end
    end
  end
  return pieces
end

local function has_line(coats, side, pigment)
  for _, coat in ipairs(coats) do
    if coat.pigment == pigment and coat.links:find(side) then return true end
  end
  return false
end

-- Compares what can be seen of each cell. The picture's corner is the first cell of the canvas.
local function compare(picture, minds_pigment)
  local cells, pieces = canvas(), judge.pieces(picture)
  local faults, misordered, is_whole = {}, {}, true
  for _, cell in ipairs(cells) do
    local coats = {}
    for _, piece in ipairs(pieces) do
      if piece.column == cell.column - cells[1].column and piece.row == cell.row - cells[1].row then
        coats[#coats + 1] = piece
      end
    end
    local wanted, wanted_top = paint.seen(coats)
    local seen, top = paint.seen(paint.coats_at(cell))
    local strays, differs = false, top ~= wanted_top
    for side in pairs(paint.sides) do
      if wanted[side] and not seen[side] then is_whole = false end
      if seen[side] and seen[side] ~= wanted[side] then
        differs = true
        strays = strays or not wanted[side]
          or minds_pigment and not has_line(coats, side, seen[side])
      end
    end
    if strays then faults[#faults + 1] = cell end
    if minds_pigment and differs then misordered[#misordered + 1] = cell end
  end
  -- Until all is painted, a later coat may still cover what should lie underneath.
  if is_whole and #faults == 0 then faults = misordered end
  return { solved = is_whole and #faults == 0, faults = faults }
end

local function links_at(cell) return (paint.seen(paint.coats_at(cell))) end

local function count(links)
  local number = 0
  for _ in pairs(links) do number = number + 1 end
  return number
end

-- Follows a stroke without branches from the start mark, straight over crossings.
local function follow_stroke()
  local cell, heading, passed = marked("S"), nil, {}
  while true do
    local links = links_at(cell)
    passed[paint.key(cell)] = true
    if heading then links[OPPOSITE[heading]] = nil end
    if ground(cell) ~= "X" then heading = next(links) end
    if not links[heading] then return cell, passed end
    cell = paint.beside(cell, heading)
  end
end

local kinds = {}

-- The picture's lines, in any pigment and any number of strokes.
function kinds.copy(puzzle) return compare(puzzle.picture, false) end

-- The picture's lines in their pigments, with the right one on top wherever two meet.
function kinds.layers(puzzle) return compare(puzzle.picture, true) end

-- One line from the start mark to the end mark, once over each cell and twice over a crossing.
function kinds.stroke()
  local faults, short, missed = {}, {}, {}
  for _, cell in ipairs(canvas()) do
    local spare = count(links_at(cell)) - LINKS_ON[ground(cell)]
    if spare > 0 then faults[#faults + 1] = cell end
    if spare < 0 then short[paint.key(cell)] = true end
  end
  if #faults > 0 then return { solved = false, faults = faults } end
  local last, passed = follow_stroke()
  if ground(last) ~= "E" then return { solved = false, faults = {} } end
  for _, cell in ipairs(canvas()) do
    local key = paint.key(cell)
    if short[key] or not passed[key] then missed[#missed + 1] = cell end
  end
  return { solved = #missed == 0, faults = missed }
end

-- Anything at all that joins the two marks.
function kinds.free()
  local reached, solved = {}, false
  local function reach(cell)
    if reached[paint.key(cell)] then return end
    reached[paint.key(cell)], solved = true, solved or ground(cell) == "E"
    for side in pairs(links_at(cell)) do reach(paint.beside(cell, side)) end
  end
  reach(marked("S"))
  return { solved = solved, faults = {} }
end

---How the floor stands with the scene's puzzle.
---@return Verdict
function judge.verdict() return kinds[scene.puzzle.kind](scene.puzzle) end

---Whether a closed line of one pigment goes round a cell. This floods the squares that lie between
---the middles of cells, from the one at the cell's lower right, and sees whether that spills.
---@param centre Cell A bare cell.
---@param pigment Pigment
---@return boolean
function judge.rings(centre, pigment)
  local flooded = {}
  local function is_line(cell, side) return links_at(cell)[side] == pigment end
  local function spills(square)
    if flooded[paint.key(square)] then return false end
    if not ground(square) then return true end
    flooded[paint.key(square)] = true
    local east, south = paint.beside(square, "e"), paint.beside(square, "s")
    return not is_line(square, "e") and spills(paint.beside(square, "n"))
      or not is_line(square, "s") and spills(paint.beside(square, "w"))
      or not is_line(east, "s") and spills(east)
      or not is_line(south, "e") and spills(south)
  end
  return not spills(centre)
end

return judge
