-- The story's things on a bare stage: pages, portraits, sockets, hints and both endings.
local story = require("tests.routes.story")

local STAGE = { scene = "tests/stage/story.scene.json" }
local SETS = { "ferryman", "smith", "stargazer" }
local SLOTS = { "head", "body", "legs" }

local function give_set(set)
  for _, slot in ipairs(SLOTS) do game:give(set .. "_" .. slot) end
end

local function says(texts, wanted)
  for _, text in ipairs(texts) do
    if text == wanted then return true end
  end
  return false
end

local function open_journal()
  press("menu")
  wait_ticks(2)
  choose("read_journal")
  wait_ticks(2)
end

test("a new game leads through the opening to the tower, with something to do", function()
  story.begin()
  expect_equal(quests.clock.stage, "cistern")
end)

test("a page is read once where it lies, and again in the journal", STAGE, function()
  expect(story.read("works_2_page"):find("ninety"))
  expect_equal(world.find("works_2_page"), nil)
  story.read("cistern_2_page")
  open_journal()
  expect_text("Pages: 2 of 8")
  focus_on("works_2")
  wait_ticks(2)
  expect_text("ninety")
  expect(not screen_text():find("orrery"), "a page that is not found stays hidden")
end)

test("a portrait counts what is worn, and wakes only for its whole set", STAGE, function()
  local portrait = world.find("smith_portrait")
  give_set("smith")
  give_set("ferryman")
  story.wear("ferryman")
  expect(not story.see_portrait(portrait))
  expect_equal(portrait.blackboard.worn, 0)
  world.find("player"):equip("smith_head")
  world.find("player"):equip("smith_legs")
  expect(not story.see_portrait(portrait))
  expect_equal(portrait.blackboard.worn, 2)
  story.wear("smith")
  expect(story.see_portrait(portrait))
  expect(says(story.talk_to(portrait), "portrait.done"))
  expect_equal(game.blackboard.memories, 1)
  open_journal()
  expect_text("buckle")
end)

test("each set has its perk, which goes when it is taken off", STAGE, function()
  local hero = world.find("player")
  local function perks()
    return { hero.health.invulnerable_time, hero.knockback.mass, -hero.third_person.dash_cooldown }
  end
  local plain = perks()
  for index, set in ipairs(SETS) do
    give_set(set)
    story.wear(set)
    for other, value in ipairs(perks()) do
      if other == index then
        expect_above(value, plain[other] + 0.1, set)
      else
        expect_near(value, plain[other], 0.02, set)
      end
    end
  end
end)

test("Verge says what is next, as the parts come home", STAGE, function()
  local function expect_next(stage)
    walk_to({ 5, 1 })
    expect(says(story.talk_to("well_verge"), "next." .. stage), stage)
  end
  expect_next("cistern")
  expect(says(story.talk_to("well_verge"), "verge.clue"))
  for _, leg in ipairs({
    { part = "weight", by = "dash", boss = "plumb", after = "works" },
    { part = "spring", by = "grapple", boss = "mainspring", after = "loft" },
    { part = "hand", after = "bell" },
  }) do
    if leg.by then
      game:give(leg.by)
      expect_next(leg.boss)
    end
    local socket = world.find(leg.part .. "_socket")
    walk_to({ socket.position.x, 0 })
    story.talk_to(socket)
    expect(not game:flag(leg.part .. "_home"), "a socket with nothing to put in it")
    game:give(leg.part)
    expect_next(leg.part)
    expect(not game:flag("clock_whole"))
    walk_to({ socket.position.x, 0 })
    story.talk_to(socket)
    expect(not game:has_item(leg.part))
    expect_next(leg.after)
  end
  expect(game:flag("clock_whole"))
end)

test("a socket still shows its part after a load", STAGE, function()
  local function shown()
    local part = world.find("hand_socket").blackboard.shown
    return part and part.position.y
  end
  game:give("hand")
  expect_equal(shown(), nil)
  walk_to({ -11, 0 })
  story.talk_to("hand_socket")
  expect_above(shown(), 1)
  game:save()
  wait(0.1)
  game:load()
  wait(0.5)
  expect_above(shown(), 1)
end)

test("the rope waits for the clock, and warns of missing memories", STAGE, function()
  expect_equal(story.talk_to("rope"), { "rope.stuck" })
  game:set_flag("clock_whole")
  expect_equal(story.talk_to("rope"), { "rope.warning", "rope.ask" })
  answer("wait")
  wait(3)
  expect(world.find("rope"))
end)

test("with two memories Hesper stays, and Continue returns to the rope", STAGE, function()
  game:set_flag("clock_whole")
  game.blackboard.memories = 2
  local ending, texts = story.ring_the_bell()
  expect_equal(ending, "six_oclock")
  expect(says(texts, "ending.stays.clue"))
  choose("continue")
  wait_for(function() return world.find("rope") end)
  expect_equal(game.blackboard.ending, nil)
  expect_equal(story.talk_to("rope"), { "rope.warning", "rope.ask" })
end)

test("with all three she runs for the ferry", STAGE, function()
  for _, set in ipairs(SETS) do
    give_set(set)
    story.wear(set)
    walk_to({ world.find(set .. "_portrait").position.x, 0 })
    expect(story.see_portrait(set .. "_portrait"))
  end
  expect(quests.memories.done)
  walk_to({ 9, 1 })
  expect(says(story.talk_to("hesper"), "hesper.all"))
  game:set_flag("clock_whole")
  local ending, texts = story.ring_the_bell()
  expect_equal(ending, "one_minute_more")
  expect(says(texts, "ending.runs.quay_3"))
end)

test("Escape pauses the opening if it is tapped, and skips it if it is held", function()
  local function escape(ticks)
    parallel(function() press("menu", ticks) end, function() press("cancel", ticks) end)
    wait_ticks(3)
  end
  choose("new_game")
  wait(4)
  escape(5)
  expect(world.find("pause_screen"), "the pause screen")
  escape(5)
  expect(not world.find("pause_screen"), "it has closed")
  escape(50)
  wait_for(function() return world.find("player") end, { limit = 3600 })
  expect(not world.find("pause_screen"), "it has not opened again")
end)
