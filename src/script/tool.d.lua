---@meta
-- What a *.tool.lua has, when a command runs it. It has none of a running game's API. Paths count
-- from the game's folder, and cannot leave it. Nothing is written unless the script ends well.

---@class Tool
---@field with table The step's "with".
---@field null lightuserdata JSON's null.
tool = {}

---The paths of all files in a folder and beneath it, sorted.
---@param folder string "" is the whole game.
---@param ending string? Such as ".png".
---@return string[]
function tool.files(folder, ending) end

---@param path string
---@return boolean
function tool.exists(path) end

---A text, as UTF-8 with "\n" at the ends of its lines.
---@param path string
---@return string
function tool.read(path) end

---@param path string
---@return string
function tool.read_bytes(path) end

---Folders are made as they are needed.
---@param path string
---@param contents string
function tool.write(path, contents) end

---@param path string
---@return any
function tool.read_json(path) end

---A file that the step `may_edit` keeps its layout and the order of its keys.
---@param path string
---@param value any
function tool.write_json(path, value) end

---A table that is written as [] while it is empty, where a plain one is written as {}.
---@return any[]
function tool.list() end

---Pixels count from 0, 0 at the top left. Each part of a colour is from 0 to 255.
---@class tool.Picture
---@field width integer
---@field height integer
local Picture = {}

---@param x integer
---@param y integer
---@return integer red, integer green, integer blue, integer alpha
function Picture:get(x, y) end

---@param x integer
---@param y integer
---@param red number
---@param green number
---@param blue number
---@param alpha number? 255 without it.
function Picture:set(x, y, red, green, blue, alpha) end

---Replaces pixels with the other's, whose corner goes to x, y. What sticks out is left out.
---@param other tool.Picture
---@param x integer
---@param y integer
function Picture:paste(other, x, y) end

---A transparent one.
---@param width integer
---@param height integer
---@return tool.Picture
function tool.new_picture(width, height) end

---@param path string A PNG, JPEG, BMP or GIF.
---@return tool.Picture
function tool.read_picture(path) end

---@param path string Ends with ".png".
---@param picture tool.Picture
function tool.write_picture(path, picture) end
