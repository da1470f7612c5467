-- One casting of a spell: its numbers as they are at that moment, which its parts share.
local effects = require("scripts.spells.effects")

---@class Cast
---@field edie Entity
---@field spell Spell
---@field [string] number Each of the spell's stats, with Edie's own counted in.
local Cast = {}
Cast.__index = Cast

-- Which of Edie's stats multiplies which of a spell's.
local SCALED_BY = {
  damage = "power", burn = "power", rate = "haste",
  radius = "area", size = "area", seconds = "duration",
}
local DRAWBACKS = { "scorch", "short_sighted", "far_sighted" }

---@param edie Entity
---@param spell Spell
---@return Cast
function Cast.new(edie, spell)
  local cast = { edie = edie, spell = spell, size = spell.delivery.size }
  for _, name in ipairs(spell.stats) do
    cast[name] = spell.entity:stat(name) * (SCALED_BY[name] and edie:stat(SCALED_BY[name]) or 1)
  end
  for _, name in ipairs(DRAWBACKS) do cast[name] = edie:stat(name) end
  if cast.count then cast.count = math.floor(cast.count + edie:stat("extra")) end
  return setmetatable(cast, Cast)
end

---Spawns the delivery's prefab, in the spell's colours.
---@param place Vec
---@param glow string? The volume that it must have.
---@return Entity
function Cast:show(place, glow)
  local spell = self.spell
  local thing = world.spawn(spell.delivery.prefab, place)
  if glow then
    local volume = thing[glow]
      or error(("%s: a %s needs a prefab with a %s"):format(spell.file, spell.delivery.part, glow))
    volume.color = spell.color
    if glow ~= "glow_ring" then volume.core = spell.core end
  end
  local emitter = thing.emitter
  if emitter then emitter.color, emitter.end_color = spell.core, spell.color end
  return thing
end

---Has the spell's effects at a place, on those whom it has touched there.
---@param place Vec
---@param foes Entity[]
function Cast:land(place, foes)
  if self.edie.health.dead then return end
  local landing = { place = place, foes = foes }
  for _, given in ipairs(self.spell.effects) do
    local effect = effects[given.part]
    if self[effect.stats[1]] > 0 then effect.apply(self, landing, given) end
  end
end

return Cast
