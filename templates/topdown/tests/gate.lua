local garden = { scene = "scenes/garden.scene.json" }

local function try_the_gate()
  local gate = world.find("gate")
  walk_to(gate.position + vec(0, 32))
  press("up", 30)
  press("confirm")
  return world.find("player"), gate
end

local function can_pass()
  press("up", 40)
  return world.find("player").position.y < world.find("gate").position.y
end

test("the gate stays shut without the key", garden, function()
  try_the_gate()
  expect_equal(read_dialogue(), { "gate.locked" })
  expect(not can_pass(), "the way is barred")
end)

test("the controls rest while the key opens the gate", garden, function()
  game:give("key")
  local hero, gate = try_the_gate()
  local place = hero.position:copy()
  press("up", 120)
  expect_near(hero, place, 0, "the hero, with up held")
  expect_equal(gate.sprite.clip, "open_gate")
  wait(1)
  expect(not game.dialogue.at_top, "the box of dialogue leaves the cheese in view")
  expect_equal(read_dialogue(), { "gate.cheese" })
  expect(can_pass(), "the way is open")
end)

test("a gate whose cutscene was skipped is still open tomorrow", garden, function()
  game:give("key")
  try_the_gate()
  skip_cutscene()
  wait_ticks(2)
  restart()
  game:load()
  wait_ticks(2)
  expect_equal(world.find("gate").sprite.clip, "open_gate")
  expect_equal(quests.picnic.stage, "cheese")
  expect(can_pass(), "the way is open")
end)
