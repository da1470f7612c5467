-- A spreading ring, which hurts Edie once if it passes under her. It has a `speed` and a `reach`.
local shock = {}

function shock:update()
  local entity, ring = self.entity, self.entity.glow_ring
  ring.radius = ring.radius + self.speed / 60
  local edie = assert(world.find("player"))
  local inside = ring.radius - (edie.position - entity.position):length()
  if not self.spent and inside >= 0 and inside <= ring.width then
    self.spent = true
    entity:damage({ target = edie, amount = entity.blackboard.damage })
  end
  if ring.radius >= self.reach then entity:despawn() end
end

return shock
