-- Lays a door's wires: down into the ground, along, and up to each of its switches.
local wiring = {}

local BURIED, APART = 8, 3

function wiring:start()
  local door = self.entity
  local foot = door.position - door.door.travelled
  for number, name in ipairs(door.door.switches) do
    local switch = assert(world.find(name), "a door's switch is not in the scene")
    local way, aside = switch.position - foot, (number - 1) * APART
    local level = math.max(way.y, 0) + BURIED + aside
    local x = way.x < 0 and aside or -aside
    local wire = world.spawn("prefabs/wire.prefab.json", foot + vec(x, 0), { switch = switch })
    wire.line.points = { { 0, level }, { way.x - x, level }, { way.x - x, way.y } }
  end
end

return wiring
