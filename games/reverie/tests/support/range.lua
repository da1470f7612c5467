-- A practice range: spells are cast at worries that stand still, and what they do is measured.
local book = require("scripts.spells.book")

local range = {}

local STURDY = 100000

---A worry that neither moves nor strikes. Without `health`, nothing fells it.
function range.dummy(x, z, health)
  local dummy = world.spawn("prefabs/worries/worry.prefab.json", vec(x, 0, z))
  dummy:remove("script")
  dummy.crowd.manner = "hold"
  dummy:set_base("max_health", { to = health or STURDY })
  return dummy
end

function range.lost(entity) return entity.health.max - entity.health.current end

---Leaves Edie with this spell alone, ready, and aims her along +x.
function range.arm(key)
  wait_ticks(2)
  local spell = book.find("spells/" .. key .. ".spell.json")
  spell.ready_in, book.known = 0, { spell }
  aim_at(vec(5, 0, 0))
  return spell
end

local function clear(edie)
  book.known = {}
  release()
  wait(0.4)
  for _, component in ipairs({ "crowd", "lifetime" }) do
    local all = {}
    for entity in world.each(component) do all[#all + 1] = entity end
    for _, entity in ipairs(all) do entity:despawn() end
  end
  edie.transform.position = vec(0, 0, 0)
end

-- A wedge along her aim. Its gaps widen, so that a little more reach always finds one more.
local function set_up(health)
  local dummies = {}
  for row = 0, 6 do
    for side = -1, 1 do
      local x, z = 1.3 + row * (1 + 0.15 * row), side * (1.1 + 0.5 * row)
      dummies[#dummies + 1] = range.dummy(x, z, health)
    end
  end
  return dummies
end

---Holds cast for as long as the spell takes to come round, and tells what came of it. `options`
---may give other `seconds`, and the dummies a `health`.
function range.trial(key, options)
  options = options or {}
  local edie = world.find("player")
  edie.health.current = 50
  local spell = range.arm(key)
  -- Creatures take another way through a crowd each time, so they get one dummy.
  local dummies = spell.delivery.part == "summons" and { range.dummy(3, 0, options.health) }
    or set_up(options.health)
  local result = { damage = 0, slowed = 0 }
  for _, dummy in ipairs(dummies) do dummy.crowd.mass = 0 end
  hold("cast")
  wait(options.seconds or math.max(spell.cooldown, 1.3) - 0.05)
  for _, dummy in ipairs(dummies) do
    result.damage = result.damage + range.lost(dummy)
    result.slowed = result.slowed + 3 - dummy.crowd.speed
  end
  result.health = edie.health.current
  clear(edie)
  return result
end

return range
