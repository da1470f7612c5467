local function player()
  return world.find("player")
end

local function clods()
  local count = 0
  for entity in world.each("body") do
    if entity.name == "clod" then count = count + 1 end
  end
  return count
end

-- Points at the top of the ground, so many cubes from the player. Gives the cube there.
local function point_at_ground(x, z)
  local place = land.middle(player().position + vec(x, 0, z))
  place = vec(place.x, land.ground(place), place.z)
  point_to(place)
  wait_ticks(2)
  local picker = player().cube_picker
  expect(picker.in_reach)
  return land.middle(picker.place), land.middle(picker.beside)
end

local function wander(way, arrived)
  hold(way)
  wait_for(arrived, { limit = 1500 })
  release()
end

test("a pit, its clod and a plank are there after a walk, a save and a restart", function()
  wait(0.3)
  local home = land.middle(player())
  local pit = point_at_ground(2, 0)
  press("dig")
  local _, plank = point_at_ground(1, -2)
  press("build")
  wait_ticks(2)
  expect_equal(land.cube(pit), "air")

  wander("up", function() return not land.cube(home) end)
  expect_equal(clods(), 0)
  press("keep")
  wait_ticks(2)
  restart()
  press("go_back")
  wait_ticks(2)

  wander("down", function() return land.cube(pit) and land.cube(plank) end)
  expect_equal(land.cube(pit), "air")
  expect_equal(land.cube(plank), "planks")
  expect_equal(clods(), 1)
end)
