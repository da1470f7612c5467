---@meta

---The rows of a listing, such as "inventory". Each has a `key`; the reference names the rest.
---@param listing string
---@param owner Entity? the game if nil
---@return table<string, string|number|boolean>[]
function world.rows(listing, owner) end
