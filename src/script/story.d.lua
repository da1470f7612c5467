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

---@class Entity
local Entity = {}

---@class Choice
---@field key string What `ask` returns.
---@field text string? Else the key is its text too.
---@field test table? It is offered only if this condition holds.

---Shows a line with choices, and waits for the answer.
---@param text string
---@param choices (string|Choice)[]
---@param fields { mood: string?, values: table?, who: (Entity|string)? }?
---@return string? key nil only if no choice was offered
function Entity:ask(text, choices, fields) end

-- For tests.

---Walks up to an `interactable`, turns to it, and presses its action. Fails the test if it is not
---offered there.
---@param thing Entity|string?
---@param options { limit: integer? }? of the walk, in ticks; else 3600
function interact(thing, options) end

---Presses "confirm" through lines, and sits through cutscenes, until a question is open or all is
---over. Fails the test if there is nothing to read.
---@param options { limit: integer? }? in ticks; else 3600
---@return string[] texts those that were shown, as the game gave them
function read_dialogue(options) end

---Reads on to a question, and chooses the answer with this key.
---@param key string
function answer(key) end

---Holds "cancel" until the cutscene is over or a question is open.
---@param options { limit: integer? }? in ticks; else 3600
function skip_cutscene(options) end
