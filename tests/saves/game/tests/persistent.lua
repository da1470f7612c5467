local yard = { scene = "yard.scene.json" }

local function go(name)
  game:go_to_scene({ scene = name .. ".scene.json" })
  wait_ticks(2)
end

local function leave_and_return()
  go("cave")
  go("yard")
end

local function count_bombs()
  local count = 0
  for entity in world.each("blackboard") do count = count + (entity.blackboard.fuse and 1 or 0) end
  return count
end

local function disturb()
  world.find("coin"):despawn()
  local chest, lamp = world.find("chest"), world.find("lamp").lantern
  chest.blackboard.gold, chest.blackboard.mood = 0, "cross"
  chest:remove("solid")
  lamp.oil, lamp.flicker = 0, 1
  world.find("door"):send("knock")
  world.find("crate").position = vec(0, 0)
  world.find("player").health.current = 2
  world.find("first_bomb").blackboard.fuse = 2
  game:spawn("bomb.prefab.json",
    { name = "dropped", offset = { 30, 4 }, blackboard = { fuse = 1 } })
  world.set_tile(1, 1, nil)
  wait_ticks(2)
end

local function expect_disturbed()
  expect_equal(world.find("coin"), nil)
  local chest, lamp = world.find("chest"), world.find("lamp").lantern
  expect_equal(chest.blackboard.gold, 0)
  expect_equal(chest.blackboard.seen, 0, "what build saw")
  expect_equal(chest.blackboard.mood, "calm")
  expect_equal(chest.solid, nil)
  expect_equal(lamp.oil, 0)
  expect_equal(lamp.flicker, 0)
  expect(world.find("door").blackboard.ajar, "the state to be entered again")
  expect_equal(world.find("crate").position.x, 0)
  expect_equal(world.find("player").health.current, 2)
  expect_equal(world.find("first_bomb").blackboard.fuse, 2)
  expect_equal(world.find("dropped").blackboard.fuse, 1)
  expect_equal(world.find("dropped").position.x, 30)
  expect_equal(count_bombs(), 2)
  expect_equal(world.tile(1, 1), nil)
  expect_equal(world.tile(2, 1), "#")
end

local function expect_untouched()
  expect(world.find("coin"))
  expect_equal(world.find("chest").blackboard.gold, 5)
  expect_equal(world.find("chest").blackboard.seen, nil)
  expect_equal(world.tile(1, 1), "#")
  expect_equal(count_bombs(), 1)
end

test("what is persistent outlasts its scene, again and again", yard, function()
  disturb()
  for _ = 1, 2 do
    leave_and_return()
    expect_disturbed()
  end
end)

test("and a save in that scene", yard, function()
  disturb()
  press("save")
  restart()
  press("load")
  wait_ticks(1)
  expect_disturbed()
end)

test("and a save in another", yard, function()
  disturb()
  go("cave")
  expect_equal(world.find("player").health.current, 2)
  press("save")
  restart()
  press("load")
  go("yard")
  expect_disturbed()
end)

test("but not a load of an earlier save", yard, function()
  press("save")
  disturb()
  leave_and_return()
  press("load")
  expect(world.find("coin"))
  expect_equal(world.find("chest").blackboard.gold, 5)
  expect_equal(world.tile(1, 1), "#")
  expect_equal(count_bombs(), 1)
end)

test("nor a new game", yard, function()
  disturb()
  leave_and_return()
  press("fresh")
  expect_untouched()
  expect_equal(world.find("player").health.current, 5)
end)

test("nor forgetting the scene", yard, function()
  disturb()
  leave_and_return()
  game:forget_scene()
  leave_and_return()
  expect_untouched()
end)

test("what its own build takes away is not gone for good", yard, function()
  game.blackboard.noon = true
  leave_and_return()
  expect_equal(world.find("owl"), nil)
  game.blackboard.noon = false
  leave_and_return()
  expect(world.find("owl"))
end)

test("one that does not stay despawned comes back as new", yard, function()
  disturb()
  leave_and_return()
  world.find("chest"):despawn()
  world.find("dropped"):despawn()
  leave_and_return()
  expect_equal(world.find("chest").blackboard.gold, 5)
  expect_equal(world.find("dropped"), nil)
end)

test("a lasting companion is saved once, wherever it has come to", yard, function()
  world.spawn("bomb.prefab.json", vec(1, 2), { fuse = 7 }):add("lasting")
  go("cave")
  press("save")
  press("load")
  expect_equal(count_bombs(), 1)
  go("yard")
  expect_equal(count_bombs(), 2)
end)

test("lasting entities from another scene come back once", { scene = "dock.scene.json" }, function()
  go("title")
  world.find("parrot").blackboard.words = 2
  world.find("parrot").position = vec(7, 0)
  world.find("player").health.current = 3
  for _ = 1, 2 do
    press("save")
    restart()
    press("load")
    expect_equal(world.find("parrot").blackboard.words, 2)
    expect_equal(world.find("parrot").position.x, 7)
    expect_equal(world.find("player").health.current, 3)
  end
  go("dock")
  world.find("parrot"):despawn()
  expect_equal(world.find("parrot"), nil)
end)

local gym = { scene = "gym.scene.json" }

test("kept health waits for the maximum that build or a script gives", gym, function()
  wait_ticks(1)
  for _, left in ipairs({ 8, 3, 2, 10 }) do
    world.find("ogre").health.current, world.find("troll").health.current = left, left
    game:go_to_scene("gym.scene.json")
    press("save")
    press("load")
    wait_ticks(1)
    expect_equal(world.find("ogre").health.current, left, "the ogre")
    expect_equal(world.find("troll").health.current, left, "the troll")
  end
  wait_ticks(2)
  world.find("ogre").health.max = 12
  expect_equal(world.find("ogre").health.current, 12, "unhurt, and then made tougher")
  game:go_to_scene("gym.scene.json")
  wait_ticks(4)
  expect_equal(world.find("ogre").health.current, 10, "held to the maximum that it has now")
end)

test("what is named note is kept like anything else", gym, function()
  local desk = world.find("desk")
  expect_equal(desk.blackboard.note, 2)
  game.blackboard.note, desk.blackboard.note, desk.health.resistances.note = "read", "torn", 0.5
  game:give("note")
  press("save")
  restart()
  press("load")
  expect_equal(game.blackboard.note, "read")
  expect_equal(world.find("desk").blackboard.note, "torn")
  expect_equal(world.find("desk").health.resistances.note, 0.5)
  expect(game:has_item("note"))
end)
