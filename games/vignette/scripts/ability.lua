-- A part of the camera. Once it is taken, its prompt hangs where it lay.
local ability = {}

function ability:is_taken() return game.blackboard[self.entity.blackboard.ability] end

function ability:give_way_to_prompt()
  local part = self.entity
  part.sprite.visible, part.emitter.active = false, false
  for halo, parent in world.each("parent") do
    if parent.entity == part then halo:despawn() end
  end
  local line = "ability." .. part.blackboard.ability
  world.spawn("ui/prompt.prefab.json", part, { line = line })
    :attach({ to = part, offset = { 0, -60 } })
end

function ability:start()
  if self:is_taken() then self:give_way_to_prompt() end
end

function ability:on_entered(event)
  if event.other.name ~= "player" or self:is_taken() then return end
  local part = self.entity
  game.blackboard[part.blackboard.ability] = true
  part:play_sound("sounds/ability.synth.json")
  part:burst({ count = 30, offset = { 0, -14 }, speed = 90, slowing = 1, color = "#fff0a8" })
  self:give_way_to_prompt()
end

return ability
