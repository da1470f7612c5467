-- Delivery: how a spell reaches worries. Each part calls `cast:land` wherever it does.

---@class Delivery
---@field needs string[] The numbers that a file must give it.
---@field stats string[] Those of its numbers that upgrades can change.
---@field send fun(cast: Cast, target: Target)

---@type table<string, Delivery>
local delivery = {}

local HEIGHT = 0.7 -- at which spells fly, which is that of Edie's aim
local LINK_SECONDS = 0.05

local function raised(place)
  return vec(place.x, HEIGHT, place.z)
end

-- The way of one of a fan. The first goes true, so that a second never spoils her aim.
local function fanned(way, index, degrees)
  local angle = math.rad(degrees) * (index // 2) * (index % 2 == 0 and 1 or -1)
  local cosine, sine = math.cos(angle), math.sin(angle)
  return vec(way.x * cosine - way.z * sine, 0, way.x * sine + way.z * cosine)
end

-- Its hitbox does no damage, and only tells whom it has touched.
local function land_on_touch(cast, thing)
  thing:on("hit", function(event)
    if event.other.alive then cast:land(thing.position:copy(), { event.other }) end
  end)
end

local function spawn_orb(cast, place)
  local orb = cast:show(place, "glow_orb")
  orb.glow_orb.radius = cast.size
  orb.hitbox.size = vec(1.4 * cast.size, 2, 1.4 * cast.size)
  land_on_touch(cast, orb)
  return orb
end

-- A fan of missiles. One that flies its whole reach lands there.
delivery.shot = {
  needs = { "speed", "size" },
  stats = { "count", "pierce" },
  send = function(cast, target)
    local given = cast.spell.delivery
    for index = 1, cast.count do
      local way = fanned(target.way, index, given.fan)
      local shot = spawn_orb(cast, raised(cast.edie.position + way * 0.5))
      shot.projectile.velocity = way * given.speed
      shot.hitbox.most_hits = 1 + cast.pierce
      shot.lifetime.seconds = cast.spell.targeting.reach / given.speed
      if given.homing > 0 then shot:add("homing", { turn_speed = given.homing }) end
      shot:on("expired", function()
        if shot.hitbox.hits == 0 then cast:land(shot.position:copy(), {}) end
      end)
    end
  end,
}

-- Leaps from each worry to the nearest that it has not yet struck.
delivery.chain = {
  needs = { "leap" },
  stats = { "count", "leap" },
  send = function(cast, target)
    cast.edie:start(function()
      local search = { who = cast.edie, radius = cast.leap }
      local from, struck = raised(cast.edie.position), {}
      local foe = target.foe or world.nearest(target.place, search)
      while foe and #struck < cast.count do
        local to = raised(foe.position)
        cast:show(from, "glow_beam").glow_beam.to_offset = to - from
        struck[#struck + 1], from = foe, to
        cast:land(to, { foe })
        wait(LINK_SECONDS)
        foe = world.nearest(from, search, struck)
      end
    end)
  end,
}

-- Orbs that swing out from her and go round.
delivery.orbit = {
  needs = { "speed", "size", "distance", "seconds" },
  stats = { "count", "size", "seconds" },
  send = function(cast, target)
    local given, centre = cast.spell.delivery, cast.edie.position
    for index = 1, cast.count do
      local orb = spawn_orb(cast, raised(centre))
      local first = math.atan(target.way.z, target.way.x) + 2 * math.pi * index / cast.count
      orb.lifetime.seconds = cast.seconds
      orb:start(function()
        for tick = 1, math.huge do
          local angle = first + tick / 60 * given.speed / given.distance
          local out = given.distance * math.min(tick / 15, 1)
          local x, z = centre.x + out * math.cos(angle), centre.z + out * math.sin(angle)
          orb.position = vec(x, HEIGHT, z)
          wait()
        end
      end)
    end
  end,
}

-- Rays through everything in their way. Aimed ones can be swept about while they last.
delivery.beam = {
  needs = { "length", "size", "seconds", "pulse" },
  stats = { "count", "length", "size", "seconds" },
  send = function(cast, target)
    local given, edie = cast.spell.delivery, cast.edie
    for index = 1, cast.count do
      local beam, by = cast:show(raised(edie.position), "glow_beam"), nil
      beam.glow_beam.radius, beam.lifetime.seconds = cast.size, cast.seconds
      beam:start(function()
        while true do
          local way = fanned(cast.spell.held and edie.aim.way or target.way, index, given.fan)
          by = way * cast.length
          beam.position, beam.glow_beam.to_offset = raised(edie.position + way * 0.6), by
          wait()
        end
      end)
      beam:every(given.pulse, function()
        for _, foe in ipairs(world.nearby(beam, { who = edie, by = by, radius = cast.size })) do
          cast:land(raised(foe.position), { foe })
        end
      end)
    end
  end,
}

-- A circle on the ground that works on all who stand in it.
delivery.field = {
  needs = { "size", "seconds", "pulse" },
  stats = { "size", "seconds" },
  send = function(cast, target)
    local field = cast:show(target.place, "glow_ring")
    field.glow_ring.radius, field.lifetime.seconds = cast.size, cast.seconds
    field:tween("glow_ring.radius", {
      from = cast.size / 3, to = cast.size, seconds = 0.3, ease = "cubic_out",
    })
    if field.emitter then field.emitter.area = vec(1.4 * cast.size, 0, 1.4 * cast.size) end
    field:ripple_floor({ color = cast.spell.color, radius = cast.size * 1.5, seconds = 0.6 })
    field:every(cast.spell.delivery.pulse, function()
      cast:land(target.place, world.nearby(field, { who = cast.edie, radius = cast.size }))
    end)
  end,
}

-- Creatures that hunt by themselves.
delivery.summons = {
  needs = { "seconds" },
  stats = { "count", "seconds" },
  send = function(cast, target)
    for index = 1, cast.count do
      local creature = cast:show(target.place + fanned(target.way, index, 360 / cast.count))
      creature.lifetime.seconds = cast.seconds
      land_on_touch(cast, creature)
    end
  end,
}

return delivery
