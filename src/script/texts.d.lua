---@meta

---A game's words in the player's language. A text is a key into its tables, or else the words.
texts = {}

---The words without their tags. A placeholder that `values` lacks is filled from the blackboards.
---@param text string
---@param values table<string, any>?
---@return string
function texts.plain(text, values) end

---The words with their tags, as a text in which nothing is left to look up or fill in.
---@param text string
---@param values table<string, any>?
---@return string
function texts.fill(text, values) end

---Whether this is a key, in the player's language or one that it falls back on.
---@param text string
---@return boolean
function texts.has(text) end

---The code of the language that is shown, which is always one of the game's.
---@return string
function texts.language() end
