-- Begins and reads dialogue, and skips cutscenes with a player's hands.
-- luacheck: read globals hold release press choose walk_to
local host = ...
local api = {}

local DEFAULT_LIMIT = 60 * 60
local TICKS_TO_BEGIN = 5 -- a line that a press has set off may not be there yet
local TICKS_TO_TURN = 30

local function is_telling()
  return game.dialogue ~= nil or game:in_cutscene()
end

local function is_asking()
  return game.dialogue ~= nil and game.dialogue.asking
end

---Lets `step` pass time until a question is open, or no dialogue or cutscene is left.
---@param options { limit: integer? }?
---@param step function
local function see_through(options, step)
  local limit = host.whole(host.options(options, "limit").limit or DEFAULT_LIMIT, "the limit", 1)
  for _ = 1, TICKS_TO_BEGIN do
    if not is_telling() then host.tick() end
  end
  if not is_telling() then host.fail("there is no dialogue or cutscene") end
  host.assertions = host.assertions + 1
  for tick = 1, limit do
    if is_asking() or not is_telling() then return end
    step(tick)
    host.tick()
  end
  host.fail("the dialogue or cutscene still goes on after %d ticks", limit)
end

---@param options { limit: integer? }?
---@return string[] texts
function api.read_dialogue(options)
  local texts, line = {}, nil
  release("confirm")
  see_through(options, function(tick)
    local dialogue = game.dialogue
    if dialogue and dialogue.line and dialogue.line ~= line then
      line = dialogue.line
      texts[#texts + 1] = dialogue.text
    end
    host.set_amount("confirm", dialogue and dialogue.line and tick % 2 == 0 and 100 or 0)
  end)
  host.set_amount("confirm", 0)
  if is_asking() and game.dialogue.line ~= line then texts[#texts + 1] = game.dialogue.text end
  return texts
end

---@param options { limit: integer? }?
function api.skip_cutscene(options)
  hold("cancel")
  see_through(options, function()
    local line = game.dialogue and game.dialogue.line
    if line and line.errand.asks then api.read_dialogue(options) end
  end)
  host.set_amount("cancel", 0)
end

---@param thing any an entity with an `interactable`, or its name
---@param options { limit: integer? }?
function api.interact(thing, options)
  local limit = host.options(options, "limit").limit
  thing = type(thing) == "string" and world.find(thing) or thing
  if getmetatable(thing) ~= "entity" or not thing.interactable then
    host.fail("%s has no interactable", host.show(thing))
  end
  ---@type any
  local use = thing.interactable
  local who, prefix = world.find(use.who), ("p%d."):format(use.player)
  local walk, is_3d = { who = who, player = use.player, limit = limit }, host.view_turn(1)
  if is_3d then walk.stop_if = function() return use.offered end end
  if not use.offered then walk_to(thing, walk) end
  local way = thing.position - who.position
  local is_across = who.platformer or math.abs(way.x) > math.abs(way.y)
  local toward = is_across and (way.x < 0 and "left" or "right") or (way.y < 0 and "up" or "down")
  for _ = 1, TICKS_TO_TURN do
    if use.offered then break end
    if is_3d then host.steer_toward(thing, walk) else host.set_amount(prefix .. toward, 100) end
    host.tick()
  end
  host.set_amount(prefix .. toward, 0)
  if is_3d then host.steer_toward(thing, walk, 0) end
  if not use.offered then
    host.fail("%s is not offered: it is off, its test fails, or another is nearer", tostring(thing))
  end
  host.assertions = host.assertions + 1
  press(prefix .. use.action)
end

---@param key string
function api.answer(key)
  host.typed(key, "the answer's key", "string")
  if not is_asking() then api.read_dialogue() end
  if not is_asking() then host.fail("no question was asked, to answer with %s", host.show(key)) end
  choose(key)
end

return api
