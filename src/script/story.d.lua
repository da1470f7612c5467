---@meta
-- Cutscenes and dialogue. docs/story.md is the manual.

---@class CutsceneOptions
---@field bars boolean? Shows black bars above and below.
---@field skippable boolean? Whether holding "cancel" skips it; else true.

---Calls the function while the players' controls rest. However it ends, the camera and the fade
---go back to how they were.
---@param body function
---@param options CutsceneOptions?
---@return any ... what the function returned
function cutscene(body, options) end
