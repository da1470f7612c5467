-- Sets up fights between Edie and a few worries, for the tests of those.
local ring = { practice = { scene = "scenes/practice.scene.json" } }

---A worry of that kind, once it is born.
function ring.worry(kind, x, z)
  local worry = world.spawn("prefabs/worries/" .. kind .. ".prefab.json", vec(x, 0, z))
  wait_ticks(2)
  worry.blackboard.worth = 0 -- or its fall might bring up the cards
  return worry
end

---All that have this name and component.
function ring.all(name, component)
  local found = {}
  for entity in world.each(component) do
    if entity.name == name then found[#found + 1] = entity end
  end
  return found
end

function ring.apart(one, other) return (one.position - other.position):length() end

function ring.lost()
  local health = world.find("player").health
  return health.max - health.current
end

function ring.wait_for_state(worry, state, seconds)
  wait_for("state_entered", worry, state, { limit = 60 * (seconds or 10) })
end

return ring
