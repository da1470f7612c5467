-- Both sides of every choice in Sedge. These tests hand Wren what she would find in the ruin;
-- tests/walkthrough.lua earns it all.
local village = require("tests.routes.village")

local square = { scene = "scenes/village/square.scene.json" }

local function begin(reply)
  wait(0.5)
  skip_cutscene()
  village.fetch_brush(reply or "proud")
end

local function mood_of(name)
  return world.find(name).speaker.mood
end

local function has_said(said, key)
  for _, line in ipairs(said) do
    if line == key then return true end
  end
  return false
end

local function meet_mother(reply)
  world.spawn("prefabs/blob_mother.prefab.json", vec(176, 112))
  village.talk("blob_mother", reply)
end

test("the jetty is shut until Wren has the brush", square, function()
  wait(0.5)
  skip_cutscene()
  expect_equal(quests.floors.stage, "summoned")
  village.go("to_shore")
  walk_to(vec(120, 190))
  hold("up")
  wait_for(function() return game.dialogue end)
  release()
  expect_equal(village.read(), { "pike.no_brush" })
  expect_above(world.find("player").position.y, 180)
end)

for side, place in pairs({ front = vec(80, 84), right = vec(100, 64), back = vec(92, 48) }) do
  test("Wren steps clear of Umber for the brush, from the " .. side, square, function()
    wait(0.5)
    skip_cutscene()
    village.go("to_studio")
    walk_to(place)
    village.talk("umber", "proud")
    local wren = world.find("player")
    local way = world.find("umber").position - wren.position
    expect_above(math.abs(way.x), 16, "the room between them")
    expect_above(way.x * wren.body.facing.x, 0, "her facing, which puts the brush on the far side")
  end)
end

for reply, mood in pairs({ proud = "glad", afraid = "sad", blunt = "cross" }) do
  test("Umber remembers that Wren was " .. reply, square, function()
    begin(reply)
    village.go("to_studio")
    expect_equal(village.talk("umber"), { "umber.hello." .. mood, "umber.hint.first" })
    game:set_flag("east_done")
    expect(has_said(village.talk("umber", "forgive"), "umber.confess." .. reply))
    expect_equal(mood_of("umber"), "glad")
  end)
end

test("the lake falls as the floors are restored, and stays down", square, function()
  begin()
  expect_equal(world.tile(10, 11, "ground"), "~")
  game:set_flag("first_floor_done")
  village.go("to_shore")
  village.go("to_square")
  expect_equal({ world.tile(10, 11, "ground"), world.tile(10, 12, "ground") }, { "g", "~" })
end)

local function mend_boat(name)
  game:give("float", 3)
  local said = village.talk("pike")
  village.paint_boat()
  expect_equal(world.find("boat").sprite.clip, "boat_painted")
  village.talk("pike", name)
  expect_equal({ quests.floats.stage, quests.floats.done }, { name, true })
  village.go("to_square")
  village.go("to_shore")
  expect_near(world.find("boat"), world.find("mooring"), 1)
  expect_equal(village.talk("pike"), { "pike.hello.glad", "pike." .. name })
  return said
end

test("the boat's old name earns a fourth heart", square, function()
  begin()
  village.go("to_shore")
  village.talk("pike", "promise")
  expect(not has_said(mend_boat("old_name"), "pike.found.scoffed"))
  expect_equal({ world.find("player").health.max, game:count_of("bun") }, { 4, 0 })
end)

test("Pike needs an apology, and a new name earns his lunch", square, function()
  begin()
  village.go("to_shore")
  village.talk("pike", "scoff")
  expect_equal(village.talk("pike", "nothing")[1], "pike.hello.cross")
  expect(not quests.floats.started)
  village.talk("pike", "sorry")
  expect(has_said(mend_boat("new_name"), "pike.found.scoffed"))
  expect_equal({ world.find("player").health.max, game:count_of("bun") }, { 3, 3 })
end)

for reply, mood in pairs({ home = "glad", fibbed = "sad" }) do
  test("Smudge is let go, and the quest ends " .. reply, square, function()
    begin()
    village.fetch_smudge("admire")
    meet_mother("open")
    expect(not game:has_item("jar"))
    village.talk("minnow", reply)
    expect_equal({ quests.smudge.stage, quests.smudge.done }, { reply, true })
    expect_equal(village.talk("minnow"), { "minnow.hello." .. mood, "minnow." .. reply })
  end)
end

test("Smudge is brought back, and lives with Minnow", square, function()
  begin()
  village.fetch_smudge("recoil")
  expect_equal(mood_of("minnow"), "cross")
  meet_mother("keep")
  expect_equal(village.talk("blob_mother"), { "mother.sad" })
  village.talk("minnow")
  expect_equal({ quests.smudge.stage, mood_of("minnow") }, { "pet", "glad" })
  expect(world.find("smudge").sprite.visible)
end)

for reply, moods in pairs({ tell = { "glad", "cross" }, cover = { "cross", "glad" } }) do
  test("asked about the jar, Wren chooses to " .. reply, square, function()
    begin()
    village.talk("minnow", "admire")
    village.enter_loft()
    village.talk("tench", reply)
    village.go("to_square")
    village.talk("minnow")
    expect_equal(mood_of("minnow"), moods[2])
    village.go("to_loft")
    expect_equal(village.talk("tench", "leave")[1], "tench.hello." .. moods[1])
  end)
end

test("whitewash gives a medal, and the best score outlasts the game", square, function()
  begin()
  village.enter_loft()
  village.talk("tench", "play")
  village.whitewash()
  expect(has_said(village.read(), "tench.result.record"))
  local best = game.blackboard.best_whitewash
  expect_above(best, 29)
  expect(game:has_item("medal"))

  village.talk("tench", "play")
  wait_for(function() return game.dialogue end, { limit = 1500 })
  expect(has_said(village.read(), "tench.result.poor"), "standing still")
  restart()
  expect(not game:has_item("medal"))
  expect_equal(game.blackboard.best_whitewash, best)
end)

test("ducks walk whitewash off, unless a swing has sat them down", square, function()
  begin()
  village.enter_loft()
  village.talk("tench", "play")
  wait(1)
  world.fill_tiles("1", "wash", 1, 3, 8, 5)
  wait(4)
  expect_below(world.find("scoreboard").blackboard.boards, 38)
  local duck = world.find("duck")
  duck:teleport("player", { offset = { 0, -10 } })
  press("swing")
  wait_for("state_entered", duck, "sit")
end)

test("a bun is eaten from the menu, but not on a full stomach", square, function()
  begin()
  local wren = world.find("player")
  local function eat()
    press("menu")
    choose("inventory")
    choose("bun")
    press("cancel")
    press("cancel")
  end
  game:give("bun")
  eat()
  expect_equal(game:count_of("bun"), 1)
  wren:damage(2)
  wait(0.5)
  eat()
  expect_equal({ wren.health.current, game:count_of("bun") }, { 3, 0 })
end)

test("the chosen palette is kept in the settings", function()
  choose("options")
  choose("controls")
  expect_text("Paint")
  press("cancel")
  focus_on("palette")
  press("left")
  restart()
  wait(0.2)
  expect_equal(game.blackboard.scheme, "handheld")
  expect_equal(#screen_colors(), 4)
end)

test("what Wren paints on the square stays there", square, function()
  begin()
  walk_to(vec(136, 108))
  hold("brush")
  press("right", 40)
  release()
  village.go("to_shore")
  village.go("to_square")
  expect_equal(world.links(9, 6, "coat1"), "ew")
end)
