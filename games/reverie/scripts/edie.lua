-- Edie's glimmers, levels and mending. How she moves and blinks is in machines/edie.machine.json.
local book = require("scripts.spells.book")
local comforts = require("scripts.comforts")
local glimmers = require("scripts.glimmers")
local upgrades = require("scripts.upgrades")

local edie = {}

---How many glimmers lead from this level to the next.
---@param level integer
---@return integer
function edie.needed_at(level)
  return math.floor(2 + 3 * level + 0.3 * level * level)
end

local function absorb(entity, worth)
  local values = entity.blackboard
  values.glimmers = values.glimmers + worth
  -- The chime climbs as the bar fills.
  local pitch = 1 + math.min(values.glimmers / values.needed, 1)
  entity:play_sound("sounds/glimmer.synth.json", { pitch = pitch })
  while values.glimmers >= values.needed do
    values.glimmers = values.glimmers - values.needed
    values.level = values.level + 1
    values.needed = edie.needed_at(values.level)
    entity:send("levelled")
    upgrades.offer(entity)
  end
end

function edie:start()
  local entity = self.entity
  glimmers.reset()
  comforts.apply(entity)
  book.open(entity)
  entity:every(0.5, function()
    local regain = entity:stat("regain")
    if regain > 0 and not entity.health.dead then entity:heal({ amount = regain / 2 }) end
  end)
end

function edie:update()
  book.step(self.entity)
  local worth = glimmers.step(self.entity)
  if worth > 0 and not self.entity.health.dead and not game.blackboard.run_won then
    absorb(self.entity, worth)
  end
end

return edie
