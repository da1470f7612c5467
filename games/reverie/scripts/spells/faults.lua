-- What can be wrong with a spell whose fields are each right. It needs no world, so `windup check`
-- can ask it too.
local delivery = require("scripts.spells.delivery")
local effects = require("scripts.spells.effects")

---@param spell table The fields of its file.
---@param report fun(field: string, message: string)
return function(spell, report)
  local part, owners = spell.delivery.part, {}
  if spell.targeting.reach == 0 and spell.targeting.part ~= "aim" then
    report("targeting", 'it would find no worry; give it a "reach"')
  end
  for _, name in ipairs(delivery[part].needs) do
    if spell.delivery[name] == 0 then
      report("delivery", ('a %s needs "%s"; give it one above 0'):format(part, name))
    end
  end
  for _, effect in ipairs(spell.effects) do
    for _, name in ipairs(effects[effect.part].stats) do
      if owners[name] then
        local message = 'its %s and its %s both have "%s"; keep one of them'
        report("effects", message:format(owners[name], effect.part, name))
      end
      owners[name] = effect.part
    end
    if effect.part == "blast" and effect.radius == 0 then
      report("effects", 'a blast needs "radius"; give it one above 0')
    end
  end
end
