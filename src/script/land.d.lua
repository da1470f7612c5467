---@meta
-- The scene's endless world of cubes. Any point of a cube stands for it, and an entity for the cube
-- that its feet are in. docs/land.md is the manual.

land = {}

---@class CubeKind
---@field name string
---@field material string?
---@field solid boolean
---@field liquid boolean
---@field opaque boolean
---@field values table<string, any> The game's own.

---@class PickedCube
---@field cube string Its kind.
---@field place Vec The middle of its base.
---@field beside Vec The same for the cube before the face that was met.
---@field normal Vec The way in which that face looks; zero if the line began inside.
---@field point Vec Where it was met.

---@alias CubeRefusal "occupied"|"unloaded"|"outside"

---The kind of cube at a place.
---@param place Vec|Entity
---@return string? kind "air" above and below the land; nil where it is not loaded.
function land.cube(place) end

---Changes a cube, and raises `cube_removed` and `cube_placed`, or else `cube_refused`.
---@param place Vec|Entity
---@param kind string
---@param by? Entity To whom the events happen; else the script's entity.
---@return boolean done
---@return CubeRefusal? refusal
function land.set_cube(place, kind, by) end

---What `set_cube` would return. It changes nothing.
---@param place Vec|Entity
---@param kind string
---@return boolean fits
---@return CubeRefusal? refusal
function land.fits(place, kind) end

---Changes a box of up to 65,536 cubes, with no events. It leaves out those that are refused.
---@param from Vec|Entity
---@param to Vec|Entity The opposite corner, which is filled too.
---@param kind string
---@return integer changed
function land.fill(from, to, kind) end

---What the `.cubes.json` says of a kind, as a new table.
---@param name string
---@return CubeKind
function land.kind(name) end

---The middle of the base of the cube at a place, where an entity in it would stand.
---@param place Vec|Entity
---@return Vec
function land.middle(place) end

---The y on top of the highest solid cube over or under a place.
---@param place Vec|Entity
---@return integer? y Nil where the land is not loaded.
function land.ground(place) end

---The y of the first floor at or under a place; from inside solid cubes, of the first above.
---@param place Vec|Entity
---@return integer? y Nil where the land is not loaded.
function land.floor(place) end

---The cube that shows at a pixel. It looks through what is cut away.
---@param pixel? Vec Else the pointer.
---@param options? {liquids: boolean?} Liquids are picked too.
---@return PickedCube?
function land.pick(pixel, options) end

---The first cube on a line that is neither air nor a liquid, solid or not.
---@param from Vec|Entity
---@param by Vec
---@param options? {liquids: boolean?} Liquids stop it too.
---@return PickedCube?
function land.cast(from, by, options) end
