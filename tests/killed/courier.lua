-- The stops are so far apart that each is put away as the next is reached. What should be at each
-- is on the game's blackboard, so it lies in the save, while what is there lies in the chunks.
local courier = {}

local STOPS, COINS, ROW = 5, 20, 12

local function place_of(stop)
  return vec(stop * 96 + 2, 2, 2)
end

local function coins_at(stop)
  local coins = {}
  for entity in world.each("resident") do
    if (entity.position - place_of(stop)):length() < 1 then coins[#coins + 1] = entity end
  end
  return coins
end

local function plank_at(stop, visits)
  return place_of(stop) + vec(visits % ROW, 2, visits // ROW % ROW)
end

function courier:visit(stop)
  self.entity.position = place_of(stop)
  wait(1 / 60)
end

function courier:audit()
  local board, total = game.blackboard, game:count_of("coin")
  for stop = 1, STOPS do
    self:visit(stop)
    local coins, visits = #coins_at(stop), board["visits_" .. stop]
    assert(coins == (board["coins_" .. stop] or 0), "the coins on the ground are of another save")
    assert(land.cube(plank_at(stop, visits or 0)) == (visits and "planks" or "air"),
      "the cubes are of another save")
    total = total + coins
  end
  assert(total == COINS, "coins are lost or doubled")
end

-- Each visit moves the stop's plank on by one place.
function courier:work_at(stop)
  self:visit(stop)
  local board, coins = game.blackboard, coins_at(stop)
  if #coins > 0 and math.random(2) == 1 then
    coins[1]:despawn()
    game:give("coin")
    board["coins_" .. stop] = #coins - 1
  elseif game:spend("coin", 1) then
    world.spawn("coin.prefab.json", place_of(stop))
    board["coins_" .. stop] = #coins + 1
  end
  local visits = board["visits_" .. stop] or 0
  land.set_cube(plank_at(stop, visits), "air")
  land.set_cube(plank_at(stop, visits + 1), "planks")
  board["visits_" .. stop] = visits + 1
end

function courier:on_go()
  self:audit()
  game.blackboard.audited = world.tick()
  while true do
    for _ = 1, 2 do self:work_at(math.random(STOPS)) end
    game:count("saves")
    game:save()
  end
end

return courier
