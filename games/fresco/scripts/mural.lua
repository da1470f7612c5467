-- Hangs the picture of the scene's puzzle in a frame, piece by piece.
local judge = require("scripts.judge")

local mural = {
  whole_columns = math.huge, -- the plaster has fallen from the columns after these
}

local BORDER, PIECE, WALL_FOOT = 3, 5, 32

-- A piece stands at the foot of the wall, so that a pool there mirrors it in the right place.
function mural:hang(prefab, column, row, clip, depth)
  local corner = self.entity.position + vec(BORDER + PIECE * column, BORDER + PIECE * row)
  local piece = world.spawn(prefab, vec(corner.x, WALL_FOOT))
  piece.sprite.offset, piece.sprite.depth = { 0, corner.y - WALL_FOOT }, depth
  if clip then piece:animate(clip) end
end

function mural:start()
  local picture = scene.puzzle.picture
  local columns, rows = utf8.len(picture[1].rows[1]), #picture[1].rows
  self.entity:animate(columns .. "x" .. rows)
  local pieces = judge.pieces(picture)
  for depth, piece in ipairs(pieces) do
    local clip = piece.pigment .. "_" .. piece.links
    self:hang("prefabs/ruin/mural_piece.prefab.json", piece.column, piece.row, clip, depth - 80)
  end
  for column = math.min(self.whole_columns, columns), columns - 1 do
    for row = 0, rows - 1 do self:hang("prefabs/ruin/plaster.prefab.json", column, row, nil, -2) end
  end
end

return mural
