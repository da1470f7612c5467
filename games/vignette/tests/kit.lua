-- What levels are made of. From the left, the stage has a coin, the viewfinder, a postbox,
-- a photograph, another coin, spikes, water, a box with a photograph, and the exit.
local moves = require("tests.routes.moves")
local stage = require("tests.stage.stage")

local STAGE = { scene = "tests/stage/kit.scene.json" }
local POSTBOX, LAST_COIN, SPIKES, WATER, BOX = 189, 279, 369, 459, 549

local function ida() return world.find("player") end

local function jump_over(x)
  moves.run_past(x - 24)
  moves.jump_to(x + 27)
end

local function expect_as_posted()
  wait_for("returned")
  wait(0.5)
  expect_near(ida().position.x, POSTBOX, 1)
  expect_equal({ game.blackboard.coins, game.blackboard.photographs }, { 1, 0 })
  expect_text("1/2")
  expect(world.find("loose"), "the photograph")
  expect(game.blackboard.can_frame, "the viewfinder")
end

local function wrap_the_box()
  moves.run_to(BOX - 30)
  moves.frame_on()
  moves.drag(world.find("crate"), BOX + 30)
  moves.frame_off()
end

test("retry goes back to the postbox, with only what was found before it", STAGE, function()
  moves.run_to(LAST_COIN)
  expect_equal({ game.blackboard.coins, game.blackboard.photographs }, { 2, 1 })
  press("retry")
  expect_as_posted()
end)

test("so does the pause menu", STAGE, function()
  moves.run_to(LAST_COIN)
  press("menu")
  choose("retry")
  expect_as_posted()
end)

test("so do spikes", STAGE, function()
  moves.run_to(SPIKES - 20)
  moves.run_past(SPIKES - 4)
  release()
  expect_as_posted()
end)

test("so does water", STAGE, function()
  jump_over(SPIKES)
  moves.run_past(WATER - 4)
  release()
  expect_as_posted()
end)

test("so does falling out of the map", STAGE, function()
  moves.run_to(LAST_COIN)
  for row = 8, 10 do world.set_tile(LAST_COIN // 18, row, nil, "ground") end
  expect_as_posted()
end)

test("so does being crushed", STAGE, function()
  moves.run_to(LAST_COIN)
  stage.solid(LAST_COIN, 100, { size = { 54, 18 }, velocity = { 0, 60 } })
  expect_as_posted()
end)

test("the chapter's card makes way for the frame", STAGE, function()
  stage.unlock()
  wait(1)
  expect_text("The Harbour")
  expect(world.find("chapter_card"))
  moves.frame_on()
  wait()
  expect_equal(world.find("chapter_card"), nil)
end)

test("a postbox saves only the first time", STAGE, function()
  moves.run_to(LAST_COIN)
  moves.run_to(POSTBOX - 30)
  press("retry")
  expect_as_posted()
end)

test("a photograph is shown when found, and then in the album", STAGE, function()
  moves.run_to(LAST_COIN)
  expect_text("She counted twenty.")
  wait_for(function() return not world.find("found") end)
  press("menu")
  choose("album")
  focus_on("photograph_2")
  wait(0.1)
  expect_text("She counted twenty.")
  focus_on("photograph_3")
  wait(0.1)
  expect_text("Still somewhere on the island.")
end)

test("a box gives up its photograph when it is first wrapped", STAGE, function()
  jump_over(SPIKES)
  jump_over(WATER)
  expect_equal(world.find("crate").sprite.clip, "with_photograph")
  wrap_the_box()
  wait(0.1)
  expect_text("The old lemon tree.")
  expect_equal(world.find("crate").sprite.clip, "box")
  world.find("crate"):send("wrapped")
  wait(0.1)
  expect_equal(game.blackboard.photographs, 2)
end)

test("a checkpoint keeps an emptied box where it was left", STAGE, function()
  jump_over(SPIKES)
  jump_over(WATER)
  wrap_the_box()
  local left_at = world.find("crate").position:copy()
  game:checkpoint({ slot = "auto" })
  wait()
  restart()
  game:load()
  wait(0.5)
  expect_near(world.find("crate").position, left_at, 0)
  expect_equal(world.find("crate").sprite.clip, "box")
end)

test("she holds up the camera while she stands in a frame", STAGE, function()
  moves.run_to(POSTBOX)
  moves.frame_on()
  wait(0.1)
  expect_equal(ida().sprite.clip, "camera")
  press("left", 6)
  expect_equal(ida().sprite.clip, "run")
end)

---As if the other chapters had been walked, with so many coins left behind.
local function arrange_the_rest(missed)
  game.blackboard.photographs = 7
  for _, chapter in ipairs({ "orchard", "quarry", "lighthouse" }) do
    game.blackboard["laid_in_" .. chapter], game.blackboard["taken_in_" .. chapter] = 5, 5
  end
  game.blackboard.taken_in_quarry = 5 - missed
end

test("the last find earns the achievement, which the title shows from then on", STAGE, function()
  arrange_the_rest(0)
  moves.run_to(LAST_COIN - 20)
  expect(not game.blackboard.whole_roll, "one coin short")
  moves.run_to(LAST_COIN)
  expect_text("The Whole Roll")
  restart()
  game:new_game({ scene = "scenes/title.scene.json" })
  wait(0.5)
  expect_text("The Whole Roll")
end)

test("a coin left in another chapter denies it", STAGE, function()
  arrange_the_rest(1)
  moves.run_to(LAST_COIN)
  expect_equal(game.blackboard.photographs, 8)
  expect(not game.blackboard.whole_roll)
end)

local function is_in_orchard() return scene.blackboard.chapter == "orchard" end

local function walk_up_to_the_question()
  hold("right")
  wait_for(function() return world.find("confirm_screen") end)
  release()
  wait(0.1)
end

test("the exit tells of a photograph left behind, and she may stay or walk on", STAGE, function()
  jump_over(SPIKES)
  jump_over(WATER)
  jump_over(BOX - 9)
  walk_up_to_the_question()
  expect_text("Coins: 0")
  expect_text("Photographs: 1")
  choose("no")
  wait(1.5)
  moves.run_to(BOX + 60)
  expect_equal(scene.blackboard.chapter, "harbour")
  walk_up_to_the_question()
  choose("yes")
  wait_for(is_in_orchard)
end)

test("the exit tells of coins left behind", STAGE, function()
  game.blackboard.photograph_2, game.blackboard.photograph_3 = true, true
  ida().position = vec(BOX + 60, 144)
  walk_up_to_the_question()
  expect_text("Coins: 2")
  expect_text("Photographs: 0")
end)

test("with all found, the exit leads straight to the next chapter, and saves", STAGE, function()
  jump_over(SPIKES)
  jump_over(WATER)
  wrap_the_box()
  moves.run_to(BOX + 60)
  hold("right")
  wait_for(is_in_orchard)
  release()
  wait_for("saved")
  expect_equal(game.blackboard.place, "place.orchard")
end)
