---@meta
-- The cells of a `grid_floor`, in columns and rows from 0. docs/grid-floor.md is the manual.

---@class Entity
local Entity = {}

---Sets every cell's value. That of a column and a row is item `1 + row * columns + column`.
---@param values number[] What is missing is 0.
function Entity:set_floor_values(values) end

---Sets every cell's colour, which covers the ramp's by its alpha.
---@param colors (string|integer|false)[] As "#f80" or 0xff8800; false, or what is missing, is none.
function Entity:set_floor_colors(colors) end

---Outside the floor it does nothing.
---@param column integer
---@param row integer
---@param value number
function Entity:set_floor_value(column, row, value) end

---Outside the floor it does nothing.
---@param column integer
---@param row integer
---@param color string|integer|false
function Entity:set_floor_color(column, row, color) end

---@param column integer
---@param row integer
---@return number? value Nil outside the floor.
function Entity:floor_value(column, row) end

---The cell over or under which a place lies. It may be outside the floor.
---@param place Vec|Entity
---@return integer column
---@return integer row
function Entity:floor_cell_at(place) end

---@param column integer
---@param row integer
---@return Vec
function Entity:floor_cell_middle(column, row) end
