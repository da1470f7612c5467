---@meta
-- Stats and modifiers. docs/stats.md is the manual.

---@class Entity
local Entity = {}

---A stat's value, with its modifiers. If it has no such stat, that is an error without `otherwise`.
---@param name string
---@param otherwise number?
---@return number
function Entity:stat(name, otherwise) end

---How many modifiers of this name one of its stats has, and when the last timed one ends.
---@param name string
---@return integer stacks
---@return number? seconds
function Entity:stacks_of(name) end

---Puts one modifier on each of many, far more quickly than `modify` on each.
---@param entities (Entity|{entity: Entity?})[] entities, or what a query has found
---@param modifier table the fields of the action `modify`
function world.modify_all(entities, modifier) end
