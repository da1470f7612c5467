---@meta
-- Noise, and land from a seed. docs/generators.md is the manual.

---@class NoiseOptions
---@field size number? About how far it is from a crest to a trough; else 64.
---@field octaves integer? Layers of detail, from 1 to 10.
---@field roughness number? How strong each is beside the last; else 0.5.
---@field ridges boolean? It has sharp crests.
---@field warp number? How far other noise pushes it about.
---@field seed integer? Another number gives another pattern.

---Gives a number from -1 to 1.
---@alias Noise fun(x: number, z: number?): number

---Smooth noise, which is the same on every machine.
---@param options (NoiseOptions|number)? or the size alone
---@return Noise
function math.noise(options) end

---What the generator of the scene's land says of any place. It loads nothing and knows no edits.
generator = {}

---@param place Vec
---@return string? nil if the generator has no biomes
function generator.biome(place) end

---The y on which one stands there, under any water and without trees or houses.
---@param place Vec
---@return integer
function generator.ground(place) end

---@param place Vec
---@param field string one of the generator's, or "slope"
---@return number
function generator.field(place, field) end

---The middle of the nearest structure of a kind, on its ground.
---@param place Vec
---@param kind string
---@param within number? metres; else 2000, and at most 32 times the kind's `every`
---@return Vec?
function generator.nearest(place, kind, within) end

---A dry, level and open place near there.
---@param place Vec
---@return Vec?
function generator.start(place) end

---@class ShapeCell
---@field at Vec The middle of its floor.
---@field cube string?
---@field prefab string?
---@field soft boolean It is meant only for where there is air.

---The cells of one of the generator's shapes if it stood there, in the order of building.
---@param place Vec
---@param shape string
---@param turn integer? 0, 90, 180 or 270
---@return ShapeCell[]
function generator.shape(place, shape, turn) end

---What a generator's script is given. Places are the land's, and fractions are rounded down.
---Whatever is written outside the chunk is left out.
---@class Chunk
---@field x integer The least x in it. It is 16 cubes wide.
---@field z integer The least z.
---@field height integer
local Chunk = {}

---@param x number
---@param y number
---@param z number
---@return string? nil outside the chunk
function Chunk:get(x, y, z) end

---@param x number
---@param y number
---@param z number
---@param cube string
function Chunk:set(x, y, z, cube) end

---Fills a box from its least cube to its greatest, both included.
---@param x number
---@param y number
---@param z number
---@param to_x number
---@param to_y number
---@param to_z number
---@param cube string
function Chunk:fill(x, y, z, to_x, to_y, to_z, cube) end

---@param x number
---@param y number
---@param z number
---@param prefab string one of the generator's "prefabs"
---@param turn integer? 0, 90, 180 or 270
function Chunk:place(x, y, z, prefab, turn) end

---Builds this chunk's share of one of the generator's shapes.
---@param x number
---@param y number
---@param z number
---@param shape string
---@param turn integer? 0, 90, 180 or 270
function Chunk:build(x, y, z, shape, turn) end

---The ground's height by the generator's data, in this chunk or any other.
---@param x number
---@param z number
---@return integer
function Chunk:ground(x, z) end

---@param x number
---@param z number
---@return string?
function Chunk:biome(x, z) end

---@param x number
---@param z number
---@param field string
---@return number
function Chunk:field(x, z, field) end

---A random number from 0 to below 1, on which every chunk agrees.
---@param x number
---@param z number
---@param purpose string? another word gives another number
---@return number
function Chunk:luck(x, z, purpose) end

---Like `math.noise`, but it differs with the land's seed.
---@param options (NoiseOptions|number)?
---@return Noise
function Chunk:noise(options) end
