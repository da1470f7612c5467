---@meta

---@class ClipArea
---@field corner Place? The top left.
---@field size Place
---@field outside boolean? Shows what is outside it, and hides what is within.

---The part of the world that the screen shows, as of the camera's last move and without any shake.
---@return Vec corner The top left.
---@return Vec size
function world.view() end

---Where a place in the world is on the screen. In 3D, nil for one that is not in front of the eye.
---Under an isometric camera it is exact, with fractions of a pixel.
---@param place Place
---@return Vec?
function world.to_screen(place) end

---The place in the world that shows at a pixel. In 3D, nil if sight never comes to that height.
---@param pixel Place
---@param height number? In 3D, the y of the place; 0 by default.
---@return Vec?
function world.from_screen(pixel, height) end

---In 3D, the line of sight through a pixel: `world.cast_ray(world.sightline(pixel))` picks.
---@param pixel Place
---@return Vec from
---@return Vec by
function world.sightline(pixel) end

---The level way, of the same length, that looks like this one on the screen, where y is down.
---@param way Place
---@return Vec
function world.way_from_screen(way) end

---The place in the world that is under the pointer, as `world.from_screen` gives it.
---@param height number?
---@return Vec
function input.pointer_in_world(height) end

---Draws an entity's present frame, with its overlays, even if its sprite is hidden.
---@param entity Entity
---@param options {offset: Place?, depth: integer?, clip: ClipArea?}?
function draw.entity(entity, options) end

---Lays a colour over all but a rectangle of the world; half black, at depth 50, by default.
---@param corner Place The top left.
---@param size Place
---@param options {color: string?, depth: integer?, look: string|table|nil}|string|nil
function draw.dim(corner, size, options) end
