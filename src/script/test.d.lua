---@meta
-- What files in a game's tests/ folder have beside the game's own API. docs/testing.md is the
-- manual.

---@class TestOptions
---@field scene string? Where the game starts; else at its first scene.
---@field seed integer? The random seed; else 0.
---@field limit integer? The most ticks that the test may take; else 36000.

---Adds a test, which runs in a fresh game.
---@param name string
---@param options TestOptions
---@param body fun()
---@overload fun(name: string, body: fun())
function test(name, options, body) end

---Holds an action while the game runs for some ticks, and lets go.
---@param action string As in a replay: "jump", or "p2.jump".
---@param ticks integer? Else 1.
function press(action, ticks) end

---Holds an action from the next tick on.
---@param action string
---@param amount integer? From 0 to 100; else 100.
function hold(action, amount) end

---Lets an action go.
---@param action string? Else all of them.
function release(action) end

---Closes the game and opens it again with what it has stored, and runs its first tick.
function restart() end

---Moves the pointer, in pixels of the game's screen.
---@param x integer
---@param y integer
function point_at(x, y) end

---Takes up the mouse, and moves the pointer to where a place in the world is on the screen.
---@param target Entity|string|Place
function point_to(target) end

---Points so that the player's `aim` is toward it, and lets a tick pass.
---@param target Entity|string|Place
---@param options {who: Entity?, stick: boolean?}? With `stick`, it tilts the right stick instead.
function aim_at(target, options) end

---Types text, taking a tick for each 31 bytes.
---@param text string
function type_text(text) end

---Says which kind of device a player used last.
---@param kind "keyboard"|"mouse"|"touch"|"controller"|string May start with a player, as "p2.".
function use_device(kind) end

---Lets the game run.
---@param ticks integer
function wait_ticks(ticks) end

---In a test, this fails after a limit in ticks, 600 unless given. With no entity, any will do.
---@param event string
---@param ... Entity|string|{ limit: integer } An entity, a detail and options; each is optional.
---@return Event
---@overload fun(condition: function, options: { limit: integer }?): any
function wait_for(event, ...) end

---Fails the test if the value is false or nil, and else returns it.
---@generic T
---@param value T?
---@param what string? Says what the value is, in the message.
---@return T
function expect(value, what) end

---Fails the test unless the two are equal. Tables are compared by their contents.
---@param actual any
---@param wanted any
---@param what string?
function expect_equal(actual, wanted, what) end

---Fails the test if two numbers, vectors or entities are farther apart than this.
---@param actual any
---@param wanted any
---@param within number
---@param what string?
function expect_near(actual, wanted, within, what) end

---Fails the test unless the number is more than the bound.
---@param actual number?
---@param bound number
---@param what string?
function expect_above(actual, bound, what) end

---Fails the test unless the number is less than the bound.
---@param actual number?
---@param bound number
---@param what string?
function expect_below(actual, bound, what) end

---Fails the test unless the screen is like tests/NAME.png, in all but `pixels` pixels.
---@param name string
---@param options { pixels: integer? }?
function expect_screen(name, options) end

---The bytes of memory that each loaded asset takes, by its path; and their sum.
---@return table<string, integer> sizes
---@return integer total
function loaded_assets() end

---Fails the test unless every pixel of the screen is one of these colours.
---@param colors string[]? Else those of the palettes in use.
function expect_palette(colors) end

---The colours on the screen, sorted, each as "#rrggbb".
---@return string[]
function screen_colors() end

---@class WalkOptions
---@field who Entity? Whom the input moves; else the entity named "player".
---@field player integer? Whose input; else that of its controller, or 1.
---@field within number? How near is near enough; else 2 pixels, or 0.1 m.
---@field limit integer? In ticks; else 3600.
---@field stop_if? fun(): any For `walk_to` in 3D: it ends as soon as this gives true.
---@field dash boolean? For `jump_to`: it dashes at the top of the jump.

---In 3D also an entity's name, or `{x, z}` for a place at any height.
---@alias Goal Place|string

---Steers the player there by inputs alone, or fails the test.
---@param target Goal|Goal[] In 3D, a list is walked in order.
---@param options WalkOptions?
function walk_to(target, options) end

---In 3D: runs toward it, jumps at the first edge or wall or when it is near, and ends there.
---@param target Goal
---@param options WalkOptions?
function jump_to(target, options) end

---The same with a dash in place of the jump.
---@param target Goal
---@param options WalkOptions?
function dash_to(target, options) end

---Turns the orbit camera toward it with the look actions.
---@param target Goal
---@param options WalkOptions?
function look_at(target, options) end

---Looks at it and locks on to it, or fails the test.
---@param target Entity|string
---@param options WalkOptions?
function lock_on(target, options) end

---Looks at a grapple point, grapples, and waits until the player stands; or fails the test.
---@param target Entity|string
---@param options WalkOptions?
function grapple_to(target, options) end

---Lets one tick pass in which a captured mouse moves right and down by so many counts.
---@param x integer
---@param y integer
function move_mouse(x, y) end

---Presses directions until a control of the top screen has the focus, or fails the test.
---@param control string its name, its row's key, its label's key, or the first words that it shows
function focus_on(control) end

---`focus_on`, and then presses confirm.
---@param control string
function choose(control) end

---Points at a control and clicks.
---@param control string
function click_on(control) end

---All the words that widgets show, a text to a line.
---@return string
function screen_text() end

---Those of the control that has the focus.
---@return string?
function focused_text() end

---Fails the test unless widgets show these words.
---@param words string
function expect_text(words) end
