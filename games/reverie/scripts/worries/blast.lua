-- A warning circle's end.
local blast = {}

function blast:start()
  local entity, ring = self.entity, self.entity.glow_ring
  wait(ring.seconds)
  -- A search counts to the edge of her box, but a player judges by her feet.
  entity:damage_area({ radius = ring.radius - 0.3, amount = entity.blackboard.damage })
  world.spawn("prefabs/worries/hazards/flare.prefab.json", entity.position).glow_dome.radius =
    ring.radius
  game:play_sound("sounds/stomp.synth.json", { pitch = ring.radius > 4 and 1 or 1.5 })
  entity:despawn()
end

return blast
