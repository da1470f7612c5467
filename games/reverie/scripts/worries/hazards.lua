-- The warnings, shots and blasts of which all the worries' attacks are made.
local hazards = {}

local HEM = 15.5 -- metres from the quilt's middle to the last place where Edie can stand
local SHOT_HEIGHT = 0.7

---The nearest place on the quilt.
---@param place Vec
---@return Vec
function hazards.on_quilt(place)
  return vec(math.max(-HEM, math.min(place.x, HEM)), 0, math.max(-HEM, math.min(place.z, HEM)))
end

---Where Edie will be, if she goes on as she is. Turning or stopping makes this wrong, which is
---the way to dodge. A blink is not taken for her pace.
---@param seconds number
---@return Vec
function hazards.ahead_of_edie(seconds)
  local edie = assert(world.find("player"))
  local velocity = edie.body.velocity
  local way = vec(velocity.x, 0, velocity.z)
  local pace = math.min(way:length(), edie:stat("speed"))
  return hazards.on_quilt(edie.position + way:unit() * (pace * seconds))
end

---The level direction from a worry to a place.
---@param worry Entity
---@param place Vec
---@return Vec
function hazards.way_to(worry, place)
  local way = vec(place.x - worry.position.x, 0, place.z - worry.position.z)
  return way:length() > 0.01 and way:unit() or vec(0, 0, 1)
end

---Marks the ground ahead of a worry, as wide as its hitbox, until it rushes.
---@param worry Entity
---@param length number
---@param seconds number
function hazards.lane(worry, length, seconds)
  local lane, width = world.spawn("prefabs/worries/hazards/lane.prefab.json", worry.position),
    worry.hitbox.size.x
  lane.model.scale = vec(width, 1, length + width / 2)
  lane.model.motion_speed = 1 / seconds
  lane.lifetime.seconds = seconds
  lane:attach({ to = worry })
end

---A slow shot.
---@param worry Entity
---@param velocity Vec
---@param damage number
function hazards.word(worry, velocity, damage)
  local from = worry.position + velocity:unit() * worry.crowd.radius + vec(0, SHOT_HEIGHT, 0)
  local word = world.spawn("prefabs/worries/hazards/word.prefab.json", from)
  word.projectile.velocity = velocity
  word.hitbox.damage = damage
end

---A circle that goes off after so many seconds.
---@param place Vec
---@param radius number
---@param seconds number
---@param damage number
---@return Entity
function hazards.blast(place, radius, seconds, damage)
  local blast = world.spawn("prefabs/worries/hazards/blast.prefab.json", place, { damage = damage })
  blast.glow_ring.radius, blast.glow_ring.seconds = radius, seconds
  return blast
end

---A ring that spreads from that radius over the whole quilt.
---@param place Vec
---@param radius number
---@param damage number
function hazards.shock(place, radius, damage)
  local shock = world.spawn("prefabs/worries/hazards/shock.prefab.json", place, { damage = damage })
  shock.glow_ring.radius = radius
end

return hazards
