-- What several tests do.
local moves = {}

function moves.fetch_key()
  walk_to({ { 15, 13 }, { 15, 1.5, 9 } })
  jump_to({ 15, 1.5, 5 })
end

function moves.enter_hall()
  walk_to({ { 12.5, 5.2 }, { 9, 5.2 } })
  interact("door")
  walk_to({ 9, 0, -3 })
end

---Swings whenever the enemy is near.
---@param enemy Entity
function moves.beat(enemy)
  local hero = world.find("player")
  lock_on(enemy)
  while hero and enemy.alive do
    if (enemy.position - hero.position):length() < 2.2 then press("attack") end
    wait_ticks(2)
  end
end

return moves
