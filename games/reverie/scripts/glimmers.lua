-- Glimmers lie where worries fell until Edie comes near, and then fly to her. They are kept in
-- plain lists, so that one at rest costs no more than a subtraction now and then.
local glimmers = {}

local MOST_RESTING = 80 -- beyond that, the oldest flies to her unasked
local RICH = 4 -- the worth from which one is larger
local LOOK_EVERY = 5 -- ticks
local SHRINKING = 2 -- seconds
local FIRST_SPEED, ACCELERATION = -3, 40 -- it starts by shying away

local resting, flying = {}, {}

local function launch(index)
  flying[#flying + 1] = table.remove(resting, index)
end

---Forgets those of an earlier dream.
function glimmers.reset()
  resting, flying = {}, {}
end

---@param place Vec
---@param worth number
function glimmers.drop(place, worth)
  if worth <= 0 then return end
  local entity = world.spawn("prefabs/glimmer.prefab.json", vec(place.x, 0, place.z))
  if worth >= RICH then entity.model.scale = vec(1.7, 1.7, 1.7) end
  resting[#resting + 1] = {
    entity = entity, x = place.x, z = place.z, worth = worth, speed = FIRST_SPEED, age = 0,
  }
  if #resting > MOST_RESTING then launch(1) end
end

---Sends all that lie about to Edie.
function glimmers.gather()
  for index = #resting, 1, -1 do launch(index) end
end

local function attract(x, z, reach)
  for index = #resting, 1, -1 do
    local glimmer = resting[index]
    local across, along = x - glimmer.x, z - glimmer.z
    if across * across + along * along <= reach * reach then launch(index) end
  end
end

-- With the drawback `fading`, one that is left lying shrinks in its last seconds, and is lost.
local function fade(seconds)
  for index = #resting, 1, -1 do
    local glimmer = resting[index]
    glimmer.age = glimmer.age + LOOK_EVERY
    local left = seconds - glimmer.age / 60
    if left <= 0 then
      table.remove(resting, index).entity:despawn()
    elseif left <= SHRINKING and not glimmer.shrinks then
      glimmer.shrinks = true
      glimmer.entity:tween("model.scale", { to = { 0.3, 0.3, 0.3 }, seconds = left })
    end
  end
end

---Moves them on by a tick.
---@param edie Entity
---@return number worth Of those that have reached her.
function glimmers.step(edie)
  local looks = world.tick() % LOOK_EVERY == 0
  if not looks and #flying == 0 then return 0 end
  local position = edie.position
  local x, z, worth = position.x, position.z, 0
  if looks then attract(x, z, edie:stat("pickup")) end
  if looks and edie:stat("fading") > 0 then fade(edie:stat("fading")) end
  for index = #flying, 1, -1 do
    local glimmer = flying[index]
    local across, along = x - glimmer.x, z - glimmer.z
    local distance = math.sqrt(across * across + along * along)
    glimmer.speed = glimmer.speed + ACCELERATION / 60
    local stride = glimmer.speed / 60
    if distance <= math.max(stride, 0) + 0.3 then
      worth = worth + glimmer.worth
      table.remove(flying, index).entity:despawn()
    else
      glimmer.x = glimmer.x + across * stride / distance
      glimmer.z = glimmer.z + along * stride / distance
      glimmer.entity.position = vec(glimmer.x, 0, glimmer.z)
    end
  end
  return worth
end

return glimmers
