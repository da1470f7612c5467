---@meta
-- Random tables. docs/tables.md is the manual.

---@class RolledModifier
---@field stat string
---@field add number?
---@field percent number?
---@field times number?
---@field seconds number?
---@field drawback boolean

---In the player's language, and safe to show, as what `texts.fill` gives is.
---@class RollTexts
---@field name string
---@field rarity string
---@field benefit string A line for each.
---@field drawback string The same, or empty.
---@field description string Both.

---@class Roll
---@field ticket string For `take_roll`, and for `{roll:description}`.
---@field entry string The entry's key.
---@field rarity string? The rarity's key.
---@field drawback string? The key of the entry that came with it from a table of drawbacks.
---@field values table<string, number|string|boolean>
---@field modifiers RolledModifier[]
---@field texts RollTexts

---@class RollOptions
---@field count integer? Else 1.
---@field repeats boolean? An entry may come more than once.
---@field luck number?
---@field stream string? In place of the table's.

---@class Entity
local Entity = {}

---Draws from a table for this entity, and applies nothing.
---@param path string of a .table.json
---@param options (RollOptions|integer)? or the count alone
---@return Roll[] fewer than asked for, if the table runs out
function Entity:draw_from(path, options) end

---The roll that a ticket stands for; nil if its entry is no more.
---@param ticket string
---@return Roll?
function world.read_ticket(ticket) end
