-- Effects: what a spell does where it lands. Each works on the worries that the one before it has
-- left in the landing, so a burn after a blast sets the whole blast alight.
local drawbacks = require("scripts.spells.drawbacks")

---@class Landing
---@field place Vec
---@field foes Entity[]

---@class Effect
---@field stats string[] Its numbers that upgrades can change. While the first is 0, it sleeps.
---@field apply fun(cast: Cast, landing: Landing, given: table)

---@type table<string, Effect>
local effects = {}

local CHILL_SECONDS = 1.5
local BURN_PULSE, BURN_PULSES = 0.5, 6
local PULL_TICKS = 20

-- Hurts those who were touched.
effects.strike = {
  stats = { "damage" },
  apply = function(cast, landing, given)
    for _, foe in ipairs(landing.foes) do
      local amount = cast.damage * drawbacks.share_at(cast, foe.position)
      cast.edie:damage({ target = foe, amount = amount, knockback = given.knock })
    end
  end,
}

-- Hurts all who are near, under a dome.
effects.blast = {
  stats = { "damage", "radius" },
  apply = function(cast, landing, given)
    local place = vec(landing.place.x, 0, landing.place.z)
    local blast = world.spawn("prefabs/spells/explosion.prefab.json", place)
    local dome, ring = blast.glow_dome, blast.glow_ring
    dome.radius, dome.color, dome.core = cast.radius, cast.spell.color, cast.spell.core
    ring.radius, ring.color = cast.radius * 1.3, cast.spell.color
    if given.sound then blast:play_sound(given.sound, { pitch_variation = 2 }) end
    landing.foes = world.damage_area(landing.place, {
      who = cast.edie, radius = cast.radius, knockback = given.knock,
      amount = cast.damage * drawbacks.share_at(cast, place),
    })
    drawbacks.scorch(cast, place)
  end,
}

-- Slows them. Each spell's chill is its own, so those of two spells multiply.
effects.chill = {
  stats = { "slow" },
  apply = function(cast, landing)
    world.modify_all(landing.foes, {
      stat = "speed", times = 1 - cast.slow / 100, seconds = CHILL_SECONDS,
      name = "chill." .. cast.spell.key, stacking = "replace",
    })
  end,
}

local function smoulder(cast, foe)
  foe:every(BURN_PULSE, function(timer)
    local left = foe.blackboard.burning - 1
    foe.blackboard.burning = left
    if left == 0 then timer:cancel() end
    foe:burst({
      count = 3, offset = { 0, 0.8, 0 }, speed = 2, spread = 50, size = 0.4, end_scale = 0,
      color = "#ffd060", end_color = "#ff6a1e", emission = 1,
    })
    local amount = cast.burn * BURN_PULSE * drawbacks.share_at(cast, foe.position)
    cast.edie:damage({ target = foe, amount = amount })
  end)
end

-- Sets them alight, or keeps them so.
effects.burn = {
  stats = { "burn" },
  apply = function(cast, landing)
    for _, foe in ipairs(landing.foes) do
      if (foe.blackboard.burning or 0) == 0 then smoulder(cast, foe) end
      foe.blackboard.burning = BURN_PULSES
    end
  end,
}

-- Draws them toward the middle, the heavy ones less.
effects.pull = {
  stats = { "pull" },
  apply = function(cast, landing)
    for _, foe in ipairs(landing.foes) do
      local crowd = foe.crowd
      local way = vec(landing.place.x - foe.position.x, 0, landing.place.z - foe.position.z)
      if crowd and crowd.mass > 0 and way:length() > 0.5 then
        crowd.knock = way:unit() * (cast.pull / math.max(crowd.mass, 1))
        crowd.knock_left = PULL_TICKS
      end
    end
  end,
}

-- Heals Edie for each that the effects before it have felled.
effects.mend = {
  stats = { "mend" },
  apply = function(cast, landing)
    for _, foe in ipairs(landing.foes) do
      if foe.health and foe.health.current <= 0 then cast.edie:heal({ amount = cast.mend }) end
    end
  end,
}

return effects
