-- What the bot sees: where things are and how they move, and nothing that is off the screen. All is
-- in plain numbers on the ground, from Edie's feet, as those are cheap to reckon with.
local sight = {}

local RANGE = 13 -- metres; the screen shows at least this far in every direction
local MOST_WORRIES = 12 -- nobody keeps track of more than the nearest few

local function place_of(entity, view)
  local position = entity.position
  local x, z = position.x - view.x, position.z - view.z
  return { entity = entity, x = x, z = z, distance = math.sqrt(x * x + z * z) }
end

local warnings = {}

function warnings.lane(seen, entity)
  local angle = math.rad(entity.parent.entity.facing.goal)
  seen.way_x, seen.way_z = math.sin(angle), math.cos(angle)
  seen.half_width, seen.length = entity.model.scale.x / 2, entity.model.scale.z
end

function warnings.word(seen, entity)
  seen.speed_x, seen.speed_z = entity.projectile.velocity.x, entity.projectile.velocity.z
end

function warnings.blast(seen, entity) seen.radius = entity.glow_ring.radius end

warnings.shock = warnings.blast

-- A warning takes a moment to sink in: it counts from the second look at it.
local function note_warnings(view, component, last)
  for entity in world.each(component) do
    local name = entity.name
    local seen = warnings[name] and place_of(entity, view)
    if seen and seen.distance <= RANGE then
      view.noticed[entity] = true
      if last.noticed[entity] then
        warnings[name](seen, entity)
        table.insert(view[name], seen)
      end
    end
  end
end

local function note_worries(view, edie)
  local search = { who = edie, radius = RANGE, most = MOST_WORRIES }
  for index, worry in ipairs(world.nearby(edie, search)) do
    local seen, crowd = place_of(worry, view), worry.crowd
    seen.name, seen.radius = worry.name, crowd.radius
    seen.speed_x, seen.speed_z = crowd.velocity.x, crowd.velocity.z
    view.worries[index] = seen
  end
end

local function nearest_glimmer(view)
  local nearest = { distance = RANGE }
  for entity in world.each("model") do
    if entity.name == "glimmer" then
      local seen = place_of(entity, view)
      if seen.distance < nearest.distance then nearest = seen end
    end
  end
  return nearest.entity and nearest
end

---One look at the screen. `last` is the look before it, if there was one.
function sight.look(edie, last)
  local view = {
    x = edie.position.x, z = edie.position.z, count = last and last.count + 1 or 0,
    worries = {}, lane = {}, word = {}, blast = {}, shock = {}, noticed = {},
    can_blink = world.find("blink").widget.opacity == 1,
  }
  last = last or { noticed = {} }
  note_worries(view, edie)
  note_warnings(view, "lifetime", last)
  note_warnings(view, "glow_ring", last)
  if view.count % 2 == 0 then
    view.glimmer = nearest_glimmer(view)
  elseif last.glimmer and last.glimmer.entity.alive then
    view.glimmer = place_of(last.glimmer.entity, view)
  end
  return view
end

return sight
