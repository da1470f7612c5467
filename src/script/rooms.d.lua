---@meta

---The rooms of the present scene, by the ids that its plan gives them.
rooms = {}

---The room that the hero is in, or was in last.
---@return string?
function rooms.current() end

---The room that an entity is in.
---@param entity Entity
---@return string?
function rooms.of(entity) end

---The room that a point is in.
---@param place Vec
---@return string?
function rooms.at(place) end

---What players know it as, as a text.
---@param id string
---@return string?
function rooms.title(id) end

---Whether its entities are about.
---@param id string
---@return boolean
function rooms.active(id) end

---Whether the hero has been in it.
---@param id string
---@return boolean
function rooms.visited(id) end
