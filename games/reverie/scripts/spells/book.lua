-- Edie's spells, and the casting of them. Each spell in the game has an entity from the start of a
-- dream, known or not, whose stats are the numbers of its parts: that is what upgrades modify.
local Cast = require("scripts.spells.cast")
local delivery = require("scripts.spells.delivery")
local drawbacks = require("scripts.spells.drawbacks")
local effects = require("scripts.spells.effects")
local find_faults = require("scripts.spells.faults")
local targeting = require("scripts.spells.targeting")

---The fields of its file (types/spells.lua), and these.
---@class Spell
---@field file string
---@field key string The file's name, without its folder or ending.
---@field entity Entity Its blackboard has `known` and `rank`.
---@field stats string[]
---@field held boolean It is cast by the player, and not by itself.
---@field ready_in number Ticks.
---@field [string] any

local book = {
  ---@type Spell[]
  all = {},
  ---In the order in which she learnt them.
  ---@type Spell[]
  known = {},
}

local FIRST_SPELL = "spells/fireball.spell.json"
local LOOK_AGAIN = 6 -- ticks, for a spell that has found no target
local MOST = { slow = 80 }

local function stats_of(spell)
  local stats = { rate = { base = 1 } }
  local function take(part, given)
    for _, name in ipairs(part.stats) do
      stats[name] = { base = given[name], most = MOST[name] }
    end
  end
  take(delivery[spell.delivery.part], spell.delivery)
  for _, given in ipairs(spell.effects) do take(effects[given.part], given) end
  return stats
end

local function read(file)
  local spell = assets.read(file)
  spell.file, spell.key = file, file:match("([^/]+)%.spell%.json$")
  find_faults(spell, function(_, message) error(("%s: %s"):format(file, message)) end)
  spell.held, spell.ready_in, spell.stats = targeting[spell.targeting.part].held or false, 0, {}
  spell.entity = world.spawn("prefabs/spells/spell.prefab.json", vec(0, 0, 0), {
    file = file, delivery = spell.delivery.part,
  })
  local stats = stats_of(spell)
  spell.entity:add("stats", stats)
  for name in pairs(stats) do spell.stats[#spell.stats + 1] = name end
  return spell
end

---Starts a dream, in which she knows only the fireball.
---@param edie Entity
function book.open(edie)
  book.all, book.known = {}, {}
  drawbacks.begin(edie)
  for index, file in ipairs(assets.list("spell")) do book.all[index] = read(file) end
  book.learn(FIRST_SPELL)
end

---@param file string
---@return Spell
function book.find(file)
  for _, spell in ipairs(book.all) do
    if spell.file == file then return spell end
  end
  error(("there is no spell %s"):format(file))
end

---@param file string
---@return Spell
function book.learn(file)
  local spell = book.find(file)
  if not spell.entity.blackboard.known then
    spell.entity.blackboard.known = true
    book.known[#book.known + 1] = spell
  end
  return spell
end

local function try(edie, spell, asking)
  local target = drawbacks.allow(edie, spell, asking)
    and targeting[spell.targeting.part].find(edie, spell.targeting.reach)
  if not target then
    spell.ready_in = spell.held and 0 or LOOK_AGAIN
    return
  end
  local cast = Cast.new(edie, spell)
  -- What is left of a tick is carried over, so that a little haste is never rounded away.
  spell.ready_in = spell.ready_in + 60 * spell.cooldown / cast.rate
  if spell.sound then edie:play_sound(spell.sound, { pitch_variation = 1 }) end
  delivery[spell.delivery.part].send(cast, target)
end

---Casts whatever is ready. Edie's script calls this every tick.
---@param edie Entity
function book.step(edie)
  if edie.health.dead then return end
  local asking = input.held("cast") or edie.aim.by == "stick"
  drawbacks.root(edie, asking)
  for _, spell in ipairs(book.known) do
    if spell.ready_in > 0 then spell.ready_in = spell.ready_in - 1 end
    if spell.ready_in <= 0 and (asking or not spell.held) then try(edie, spell, asking) end
  end
end

return book
