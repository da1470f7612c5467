-- How worries toughen through the night. Their own numbers are in prefabs/worries/, and how many
-- come is in waves/night.waves.json.
local difficulty = {}

-- What the stats of a worry born in each wave are multiplied by. A Fret falls to one fireball in
-- the first two.
local HEALTH = { 1, 1, 1.3, 1.8, 2.4, 2.9, 3.2, 3.5, 3.7, 3.9, 4, 4 }
local DAMAGE = { 1, 1, 1.1, 1.25, 1.35, 1.4, 1.4, 1.45, 1.45, 1.5, 1.5, 1.5 }

---Makes a newborn worry as strong as the hour. With no night, it is left as it is.
---@param worry Entity
function difficulty.harden(worry)
  local night = world.find("night")
  local wave = night and night.spawner.wave or 0
  if wave == 0 then return end
  worry:modify("max_health", { times = HEALTH[wave], name = "hour" })
  worry:modify("healing", { times = HEALTH[wave], name = "hour" })
  worry:modify("damage", { times = DAMAGE[wave], name = "hour" })
end

return difficulty
