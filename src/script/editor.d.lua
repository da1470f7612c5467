---@meta
-- What a game's editor/*.lua have. Of a game's own API they have only `vec`, `world.is_free` and
-- `world.cast_ray`.

---@class Editor
---@field null lightuserdata JSON's null.
editor = {}

---Where it is offered, by the view in front.
---@alias editor.Where "any"|"2d"|"3d"

---@class editor.Command
---@field name string
---@field run fun() All that it changes is one step to undo.
---@field help string?
---@field shortcut string? Such as "Ctrl+Shift+K".
---@field icon string? A symbol or a word, which puts it on the toolbar.
---@field view editor.Where?

---@class editor.Panel
---@field name string
---@field draw fun(ui: editor.Widgets) In each frame in which it is seen.
---@field help string?
---@field area "left"|"lower_left"|"right"|"lower_right"|"bottom"|nil
---@field view editor.Where?

---@class editor.Tool
---@field name string
---@field use fun(view: editor.View) In each frame while it is in hand. A drag is one step.
---@field help string?
---@field shortcut string?
---@field icon string?
---@field view editor.Where?

---@class editor.Overlay
---@field name string
---@field draw fun(view: editor.View) In each frame. A handle's drag is one step.
---@field view editor.Where?

---@param command editor.Command
function editor.command(command) end

---@param panel editor.Panel
function editor.panel(panel) end

---@param tool editor.Tool
function editor.tool(tool) end

---@param overlay editor.Overlay
function editor.overlay(overlay) end

---Takes one of the extensions' tools, or with no name puts it down.
---@param name string?
function editor.use_tool(name) end

---The file that the selection is in, or else the one in front.
---@return string?
function editor.file() end

---@param ending string? Such as ".scene.json".
---@return string[]
function editor.files(ending) end

---A copy of a value, with unsaved changes; nil if there is none.
---@param pointer string A JSON Pointer, which counts from 0: "/entities/3/at".
---@param file string? Else `editor.file()`.
---@return any
function editor.get(pointer, file) end

---Makes the objects on the way that are missing.
---@param pointer string
---@param value any
---@param file string?
function editor.set(pointer, value, file) end

---Adds to the end of a list. What is added to "/entities" gets an id that is free.
---@param list string
---@param value any
---@param file string?
---@return string pointer
function editor.add(list, value, file) end

---@param pointer string
---@param file string?
---@return boolean was_there
function editor.remove(pointer, file) end

---@return string[] pointers
function editor.selection() end

---@param pointers string[]
function editor.select(pointers) end

---Shown for a few seconds.
---@param text string
function editor.notice(text) end

---Shown in the status line, for this frame.
---@param text string
function editor.status(text) end

---Places are in the scene's own units. Colours are such as "#ff8000" and "#ff800080".
---@class editor.View
---@field is_3d boolean
---@field cursor Vec? What the mouse points at, if it is over the view.
---@field pressed boolean The left button has just gone down. These three are for tools only.
---@field down boolean
---@field released boolean
---@field shift boolean
---@field control boolean
local View = {}

---@param from Place
---@param to Place
---@param color string?
---@param width number? On the screen.
function View.line(from, to, color, width) end

---@param corner Place
---@param opposite Place
---@param color string?
---@param width number?
function View.box(corner, opposite, color, width) end

---@param corner Place
---@param opposite Place
---@param color string?
function View.fill(corner, opposite, color) end

---@param place Place
---@param text string
---@param color string?
function View.label(place, text, color) end

---A dot to drag, by whole pixels or by centimetres.
---@param name string Tells it from the others.
---@param place Place
---@param axis "x"|"y"|"z"|"level"|nil Else it moves freely in 2D, and level in 3D.
---@param color string?
---@return Vec? to Only while it is dragged.
function View.handle(name, place, axis, color) end

---What follows "##" in a label is not shown, and tells widgets apart.
---@class editor.Widgets
local Widgets = {}

---@param text string
function Widgets.heading(text) end

---@param text string
function Widgets.label(text) end

---Puts the next widget beside the last.
function Widgets.same_line() end

---@param label string
---@param help string?
---@return boolean pressed
function Widgets.button(label, help) end

---@param label string
---@param value boolean
---@param help string?
---@return boolean value
---@return boolean changed
function Widgets.checkbox(label, value, help) end

---@param label string
---@param value number
---@param options {min: number?, max: number?, whole: boolean?, unit: string?, help: string?}?
---@return number value
---@return boolean changed
function Widgets.number(label, value, options) end

---@param label string
---@param value string
---@param help string?
---@return string value
---@return boolean changed
function Widgets.text(label, value, help) end

---@param label string
---@param value string
---@param choices string[]
---@param help string?
---@return string value
---@return boolean changed
function Widgets.choice(label, value, choices, help) end
