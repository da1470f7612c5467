---@meta
-- The part of Windup's Lua API that is the same in every game. The components, actions and
-- conditions are further members of `Entity`, generated from their descriptions.

---A vector. One that is a component's field writes through to it; `copy` gives one that does not.
---@class Vec
---@field x number
---@field y number
---@field z number
---@operator add(Place): Vec
---@operator sub(Place): Vec
---@operator mul(number): Vec
---@operator div(number): Vec
---@operator unm: Vec
local Vec = {}

---A vector, a table such as `{1, 2}`, or an entity, which stands for its position.
---@alias Place Vec|Entity|number[]|{x: number, y: number, z: number?}

---@param x number?
---@param y number?
---@param z number?
---@return Vec
function vec(x, y, z) end

---@return Vec
function Vec:copy() end

---@return number
function Vec:length() end

---Of length 1, in the same direction; zero stays zero.
---@return Vec
function Vec:unit() end

---@param other Place
---@return number
function Vec:dot(other) end

---@class Event
---@field name string
---@field entity Entity To whom it happened.
---@field other Entity? The other party.
---@field detail string?
---@field amount number

---A coroutine, timer or observer. It ends with its owner.
---@class Task
---@field done boolean
local Task = {}

---Ends it. One that is running goes on until it next waits.
function Task:cancel() end

---A handle. The same entity is always the same object, so it can be a key.
---@class Entity
---@field alive boolean All else is an error once it has been despawned.
---@field name string?
---@field id string? What sets it apart in its scene.
---@field position Vec The middle of its base.
---@field blackboard table<string, any> Numbers, texts, entities and flags that data can read too.
---@field variables table<string, any>? The `self` of its script.
local Entity = {}

---Gives it a component that it lacks.
---@param component string
---@param fields table?
---@return any component
function Entity:add(component, fields) end

---@param component string
function Entity:remove(component) end

---Runs an action by name, for those whose names are taken, such as "if".
---@param action string
---@param ... any A table of its fields, after its first field or alone.
function Entity:run(action, ...) end

---Asks a condition by name.
---@param condition string
---@param ... any A table of its fields, after its first field or alone.
---@return boolean
function Entity:is(condition, ...) end

---The corners of its body, else its solid, else its trigger.
---@return Vec min
---@return Vec max
function Entity:corners() end

---The corners of a way around what is solid, seen from above, as positions for this entity.
---@param to Place
---@return Vec[] corners
---@return boolean reaches False if the way only leads nearer.
function Entity:path_to(to) end

---Runs a function as a coroutine of this entity, until it first waits.
---@param body function
---@param ... any
---@return Task
function Entity:start(body, ...) end

---@param seconds number
---@param callback fun(timer: Task)
---@return Task
function Entity:after(seconds, callback) end

---@param seconds number
---@param callback fun(timer: Task)
---@return Task
function Entity:every(seconds, callback) end

---Observes this entity's events; `scene` and `game` hear everyone's. For "added", "changed" and
---"removed", the detail is the component's name.
---@param event string
---@param callback fun(event: Event, observer: Task)
---@return Task
---@overload fun(self, event: string, detail: string, call: fun(event: Event, observer: Task)): Task
function Entity:on(event, callback) end

---What a script's module returns, and what its functions get as `self`.
---@class Script
---@field entity Entity
---@field start (fun(self: Script): string?)?
---@field update (fun(self: Script): string?)?
---@field stop fun(self: Script)?
---@field states table<string, table>?
---@field initial string?
---@field observes string[]?
---@field [string] any

---Lasts for the whole game.
---@type Entity
game = nil

---Lasts for this scene.
---@type Entity
scene = nil

---Waits that long, and at least one tick.
---@async
---@param seconds number?
function wait(seconds) end

---Waits for an event of an entity, by default the coroutine's owner; nil if that is despawned
---first. Or waits until a function returns a true value.
---@async
---@param event string
---@param entity Entity?
---@param detail string?
---@return Event?
---@overload fun(event: string, detail: string): Event
---@overload fun(test: fun(): any): any
function wait_for(event, entity, detail) end

---Runs functions side by side until all have ended.
---@async
---@param ... function
---@return any ... The first result of each.
function parallel(...) end

---Runs functions side by side until one ends, and cancels the others.
---@async
---@param ... function
---@return integer winner
---@return any result
function race(...) end

---Pauses a development run after this tick, showing the stack and its locals as they are here.
function breakpoint() end

world = {}

---@param prefab string? The path of a .prefab.json; without one, the entity is bare.
---@param at Place?
---@param blackboard table<string, any>? Values that are there before it is built.
---@return Entity
function world.spawn(prefab, at, blackboard) end

---The oldest living entity with this name or id.
---@param name string
---@return Entity?
function world.find(name) end

---Loops over the entities that have all these components, and gives those too.
---@param component string
---@param ... string
---@return fun(): Entity, any, any, any
function world.each(component, ...) end

---How many ticks have been finished; 60 make a second.
---@return integer
function world.tick() end

---The collision layers to look at, which are all by default, and an entity to pass over.
---@alias Filter string|{mask: string|string[]?, ignored: Entity?}

---@class Hit
---@field entity Entity? Nil for tiles.
---@field material string?

---@class CastHit: Hit
---@field position Vec Where the ray ended, or the box's min corner did.
---@field normal Vec Zero if it started inside.
---@field share number Of the whole way, from 0 to 1.

---@param corner Place
---@param opposite Place
---@param filter Filter?
---@return Hit[]
function world.overlap_box(corner, opposite, filter) end

---@param centre Place
---@param radius number
---@param filter Filter?
---@return Hit[]
function world.overlap_circle(centre, radius, filter) end

---@class Search
---@field radius number? How near a hurtbox's nearest point must be: 128 px, or 10 m.
---@field by Place? Makes it a beam, from the place by this much.
---@field side "foes"|"allies"|"any"? As `who` sees them; foes unless given.
---@field team string? In place of a side: this team alone.
---@field who Entity? Who asks, and is never found; else the one for whom the script runs.
---@field hurt boolean? Only those who lack some health.
---@field order "nearest"|"most_hurt"?
---@field most integer? Only the first so many.

---@class Blast: Search
---@field amount number? 1 unless given.
---@field type string?
---@field knockback number?
---@field lift number?
---@field falloff number? The share that is lost at the radius.

---The first of the living who have a hurtbox near a place.
---@param place Place
---@param search Search|number? A number is the radius.
---@param except Entity[]?
---@return Entity?
function world.nearest(place, search, except) end

---All of them, in order.
---@param place Place
---@param search Search|number?
---@param except Entity[]?
---@return Entity[]
function world.nearby(place, search, except) end

---Damages all of them, and returns those who could be hit.
---@param place Place
---@param blast Blast
---@param except Entity[]?
---@return Entity[]
function world.damage_area(place, blast, except) end

---@param from Place
---@param by Place
---@param filter Filter?
---@return CastHit?
function world.cast_ray(from, by, filter) end

---@param corner Place
---@param opposite Place
---@param by Place
---@param filter Filter?
---@return CastHit?
function world.cast_box(corner, opposite, by, filter) end

---Whether a box is in no solid.
---@param corner Place
---@param opposite Place
---@param filter Filter?
---@return boolean
function world.is_free(corner, opposite, filter) end

---A character of the scene's tileset, or a Tiled map's number; nil for an empty cell.
---@param column integer
---@param row integer
---@param layer string? By default the first tile layer.
---@return string|integer|nil
function world.tile(column, row, layer) end

---@param column integer
---@param row integer
---@param tile string|integer|nil
---@param layer string?
---@return boolean inside False, and nothing changes, outside the layer.
function world.set_tile(column, row, tile, layer) end

---@param place Place
---@param layer string?
---@return integer column
---@return integer row
function world.cell_at(place, layer) end

---@param column integer
---@param row integer
---@param layer string?
---@return Vec
function world.cell_middle(column, row, layer) end

input = {}

---@param action string
---@param player integer? From 1.
---@return boolean
function input.held(action, player) end

---@param action string
---@param player integer?
---@return boolean
function input.pressed(action, player) end

---@param action string
---@param player integer?
---@return boolean
function input.released(action, player) end

---From -1 to 1.
---@param negative string
---@param positive string
---@param player integer?
---@return number
function input.axis(negative, positive, player) end

---In pixels of the game's screen.
---@return Vec
function input.pointer() end

---What was typed in this tick.
---@return string
function input.typed() end

---@class DrawOptions
---@field color string?
---@field depth integer? Higher is in front; 50 by default.
---@field on_screen boolean?
---@field additive boolean?
---@field look string|table? A palette's slot, or the fields of a `look`.
---@field thickness number? Of a line or a border; 0 fills.
---@field scale number?
---@field degrees number?
---@field flip_x boolean?
---@field flip_y boolean?
---@field outline string?
---@field shadow string?
---@field font string? "pixel", "mono", "sans" or a font's path.
---@field size integer? Of a smooth font, in pixels.
---@field line_spacing integer?
---@field align "left"|"center"|"right"|nil
---@field wrap integer?
---@field dash integer? The length of a line's dashes.
---@field gap integer? Between them.
---@field clip ClipArea? On the screen if the drawing is, and else in the world.

---What is drawn shows until the next tick. A colour alone may stand for the options.
draw = {}

---@param corner Place The top left.
---@param size Place
---@param options DrawOptions|string|nil
function draw.rectangle(corner, size, options) end

---@param centre Place
---@param radius number
---@param options DrawOptions|string|nil
function draw.circle(centre, radius, options) end

---@param from Place
---@param to Place
---@param options DrawOptions|string|nil
function draw.line(from, to, options) end

---@param text any
---@param at Place
---@param options DrawOptions|string|nil
function draw.text(text, at, options) end

---@param sheet string
---@param frame string|integer A frame's or clip's name, or a frame's number from 0.
---@param at Place
---@param options DrawOptions|string|nil
function draw.sprite(sheet, frame, at, options) end

---Makes a global, which plain assignment cannot. It stays declared while it is nil.
---@generic T
---@param name string
---@param value T?
---@return T
function declare(name, value) end

---@alias FieldType
---| "number"
---| "integer"
---| "bool"
---| "text"
---| "vector"
---| "color"
---| "choice"
---| "asset"
---| "event"
---| "entity"
---| "target"
---| "actions"
---| "condition"
---| "record"

---@class FieldDeclaration
---@field name string
---@field type FieldType
---@field default any? Written as in a file.
---@field range number[]? The least and the most.
---@field choices string[]? Of a choice.
---@field kind string? Of an asset: "prefab", "scene", "sheet" or one of the game's own.
---@field fields FieldDeclaration[]? Of a record.
---@field list boolean? It holds a list of the type.
---@field required boolean?
---@field state boolean? The game keeps it, and files seldom give it.
---@field fitted boolean? A vector is a box's size and a list a path, with handles in the editor.
---@field persistent boolean? A placed entity keeps it when its scene ends, and in saves.
---@field formerly string|string[]|nil Its former names, oldest first, which files may still use.
---@field help string?
---@field unit string?

---@class Declaration
---@field name string
---@field help string?

---@class AssetDeclaration: Declaration
---@field fields FieldDeclaration[]?
---@field check fun(asset: table, report: fun(field: string, message: string))? For `windup check`.

---@class BlockDeclaration: Declaration
---@field fields FieldDeclaration[]?
---@field formerly string|string[]|nil Its former names, oldest first, which files may still use.

---@class ComponentDeclaration: BlockDeclaration
---@field needs string[]? Up to two components that come with it.
---@field start fun(self: Entity)? It may wait.
---@field stop fun(self: Entity)?

---@class ActionDeclaration: BlockDeclaration
---@field run fun(self: Entity, args: table<string, any>, other: Entity?) It may wait.

---@class ConditionDeclaration: BlockDeclaration
---@field holds fun(self: Entity, args: table<string, any>, other: Entity?): boolean?

---@class SystemDeclaration: Declaration
---@field phase "control"|"move"|"sense"|"animate"|"react"|"camera"|nil
---@field each string? A component; `step` is then called for each entity that has it.
---@field step fun(self: Entity)

---Declares a game's own types, at the top level of a file in types/.
define = {}

---@param declaration ComponentDeclaration
function define.component(declaration) end

---@param declaration ActionDeclaration
function define.action(declaration) end

---@param declaration ConditionDeclaration
function define.condition(declaration) end

---@param declaration SystemDeclaration
function define.system(declaration) end

---@param declaration Declaration
function define.event(declaration) end

---A kind of asset, whose files are named `*.NAME.json`.
---@param declaration AssetDeclaration
function define.asset(declaration) end

---The files of the kinds that the game declares.
assets = {}

---@param kind string
---@return string[] paths Sorted.
function assets.list(kind) end

---@param path string
---@return table<string, any> fields A new table, with defaults filled in.
function assets.read(path) end
