---@meta

---The kind of device that a player used last.
---@param player integer? 1 by default.
---@return "keyboard"|"mouse"|"touch"|"controller"
function input.device(player) end

---The family of a player's controller, or nil if they have none.
---@param player integer? 1 by default.
---@return "xbox"|"playstation"|"nintendo"|nil
function input.controller(player) end

---What is printed on the control for an action, on the device that the player used last.
---@param action string An input action, or "move", "horizontal" or "vertical".
---@param player integer? 1 by default.
---@return string
function input.prompt(action, player) end
