---@meta
-- Items and quests. docs/items.md is the manual.

---@class Entity
local Entity = {}

---How many of an item it holds.
---@param item string
---@return integer
function Entity:count_of(item) end

---Gives as many of them as fit.
---@param item string
---@param count (integer|table)? else 1; or the fields of the block
function Entity:give(item, count) end

---Takes up to that many.
---@param item string
---@param count (integer|table)? else 1; or the fields of the block
function Entity:take(item, count) end

---Whether it holds at least that many.
---@param item string
---@param count (integer|table)? else 1; or the fields of the block
---@return boolean
function Entity:has_item(item, count) end

---Whether that many more would fit.
---@param item string
---@param count (integer|table)? else 1; or the fields of the block
---@return boolean
function Entity:has_room(item, count) end

---Takes that many, 1 by default, if it has them all; else takes none.
---@param item string
---@param count integer?
---@return boolean paid
function Entity:spend(item, count) end

---The item that is equipped in a slot.
---@param slot string
---@return string?
function Entity:item_in(slot) end

---The sum of one of the items' own values, over all that is equipped.
---@param value string
---@return number
function Entity:equipment_total(value) end

---A copy of an item's `name`, `description`, `slot` and `most`, with its own values.
---@param item string
---@return table<string, any>
function world.item(item) end

---@class Quest
---@field name string
---@field stage string? Nil until it starts.
---@field state "unstarted"|"active"|"done"|"failed"
---@field started boolean
---@field active boolean
---@field done boolean
---@field failed boolean
---@field progress integer Toward the goal.
---@field goal integer How many events or items the stage waits for, or 0.
local Quest = {}

---@param again boolean? If it has ended, it starts afresh.
function Quest:start(again) end

---Sends it to a stage, unless it is there or has ended. This may start it.
---@param stage string
function Quest:advance(stage) end

---Whether it is in this stage, or has been.
---@param stage string
---@return boolean
function Quest:reached(stage) end

---Whether it has been in this stage, and is in another.
---@param stage string
---@return boolean
function Quest:passed(stage) end

---@type table<string, Quest>
quests = {}
