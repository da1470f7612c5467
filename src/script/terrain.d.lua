---@meta
-- A scene's terrain. docs/terrain-maps.md is the manual.

---The terrain's surface over or under a place, whatever stands on it.
---@param place Place
---@return Vec? surface Nil beyond its edge, and in a scene that has none.
---@return Vec? normal Of length 1.
---@return boolean? walkable Whether it is no steeper than the terrain's `steepest`.
function world.terrain_at(place) end
