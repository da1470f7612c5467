---@meta
-- Filling, resetting and linking tiles. docs/tiles.md is the manual.

---Fills a rectangle of cells, or without one the whole layer.
---@param tile string|integer|nil
---@param layer string? By default the first tile layer.
---@param column integer?
---@param row integer?
---@param width integer?
---@param height integer?
function world.fill_tiles(tile, layer, column, row, width, height) end

---Empties a rectangle of cells, or without one the whole layer.
---@param layer string?
---@param column integer?
---@param row integer?
---@param width integer?
---@param height integer?
function world.clear_tiles(layer, column, row, width, height) end

---Puts back the scene's own tiles in a rectangle of cells, or without one in the whole layer.
---@param layer string?
---@param column integer?
---@param row integer?
---@param width integer?
---@param height integer?
function world.reset_tiles(layer, column, row, width, height) end

---Links each cell to the next, on the way from one cell to another.
---@param column integer
---@param row integer
---@param to_column integer
---@param to_row integer
---@param tile string|integer|nil Is put in all of them first; with nil they keep theirs.
---@param layer string?
---@return boolean inside False, and nothing changes, if an end is outside the layer.
function world.link_tiles(column, row, to_column, to_row, tile, layer) end

---Cuts the links on the way from one cell to another.
---@param column integer
---@param row integer
---@param to_column integer
---@param to_row integer
---@param layer string?
---@return boolean inside
function world.unlink_tiles(column, row, to_column, to_row, layer) end

---The sides to which a cell is linked: some of "nesw", in that order.
---@param column integer
---@param row integer
---@param layer string?
---@return string
function world.links(column, row, layer) end

---@param layer string?
---@return integer column Of its first cell.
---@return integer row
---@return integer width
---@return integer height
function world.layer_area(layer) end
