-- Targeting: whether a spell is cast now, and where. Each part gives a target, or nothing.

---@class Target
---@field place Vec On the ground.
---@field way Vec Level, and of length 1.
---@field foe Entity?

---@class Targeting
---@field held boolean? It is cast only while the player asks.
---@field find fun(edie: Entity, reach: number): Target?

---@type table<string, Targeting>
local targeting = {}

local SAMPLES, HUDDLE = 8, 2.5 -- so many worries are asked who is within so many metres of them

local function toward(edie, foe)
  if not foe then return nil end
  local place = vec(foe.position.x, 0, foe.position.z)
  local way = vec(place.x - edie.position.x, 0, place.z - edie.position.z)
  return { place = place, way = way:length() > 0 and way:unit() or edie.aim.way:copy(), foe = foe }
end

-- Where the player aims.
targeting.aim = {
  held = true,
  find = function(edie, reach)
    local way = edie.aim.way:copy()
    local distance = math.min((edie.aim.place - edie.position):length(), reach)
    return { place = edie.position + way * distance, way = way }
  end,
}

-- The nearest worry.
targeting.nearest = {
  find = function(edie, reach)
    return toward(edie, world.nearest(edie, { who = edie, radius = reach }))
  end,
}

-- Where worries are thickest.
targeting.thickest = {
  find = function(edie, reach)
    local foes = world.nearby(edie, { who = edie, radius = reach })
    local best, most = nil, 0
    for index = 1, #foes, #foes // SAMPLES + 1 do
      local count = #world.nearby(foes[index], { who = edie, radius = HUDDLE })
      if count > most then best, most = foes[index], count end
    end
    return toward(edie, best)
  end,
}

-- Where she stands, once a worry is within reach.
targeting.self = {
  find = function(edie, reach)
    if not world.nearest(edie, { who = edie, radius = reach }) then return nil end
    return { place = edie.position:copy(), way = edie.aim.way:copy() }
  end,
}

return targeting
