-- Ida holds the camera to her eye while she stands in a frame, and raises dust as she lands.
local pose = {}

function pose:update()
  local ida = self.entity
  local looking = ida.viewfinder.mode ~= "off" and ida.body.motion == "idle"
  ida.animator.active = not looking
  if looking then ida.sprite.clip = "camera" end
end

function pose:on_landed()
  self.entity:burst({
    count = 5, speed = 26, spread = 170, life = 0.3, area = { 8, 0 }, color = "#fff6e0c0",
  })
end

return pose
