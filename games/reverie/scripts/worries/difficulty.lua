-- How worries toughen through the night. Their own numbers are in prefabs/worries/, and how many
-- come is in waves/night.waves.json.
local difficulty = {}

-- What the stats of a worry born in each wave are multiplied by. A Fret falls to one fireball in
-- the first two.
local HEALTH = { 1, 1, 1.15, 1.35, 1.6, 1.9, 2.3, 2.7, 3.2, 3.8, 4.3, 4.3 }
local DAMAGE = { 1, 1, 1, 1.05, 1.1, 1.15, 1.2, 1.3, 1.4, 1.5, 1.6, 1.6 }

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
