-- The brush, and what each kind of puzzle accepts and refuses.
local brush = require("tests.routes.brush")
local paint = require("scripts.paint")
local ruin = require("tests.routes.ruin")

local stroke = brush.stroke

local function test_in(room, name, body)
  test(name, { scene = "scenes/ruin/" .. room .. ".scene.json" }, function()
    game:set_flag("has_brush")
    wait(0.1)
    ruin.hear_rule()
    brush.fight()
    body()
  end)
end

-- Every painted cell of a coat, as "column,row:links".
local function painting(coat)
  local cells = {}
  for _, cell in ipairs(paint.cells()) do
    if world.tile(cell.column, cell.row, coat or "coat1") then
      local links = world.links(cell.column, cell.row, coat or "coat1")
      cells[#cells + 1] = ("%d,%d:%s"):format(cell.column, cell.row, links)
    end
  end
  return table.concat(cells, " ")
end

local function expect_shut(door)
  wait(2)
  if game.dialogue then read_dialogue() end
  expect(not scene:solved(), "an unsolved floor")
  expect(world.find(door).solid, "a shut door")
end

local function dip(column, row, side) brush.act(column, row, side, "confirm") end
local function wash() dip(world.cell_at(world.find("chain").position), 2, "n") end

test_in("first_floor", "a stroke has ends, bends and a crossing, on canvas alone", function()
  stroke(1, 4, "eeenwss")
  expect_equal(painting(), "3,3:es 4,3:sw 2,4:e 3,4:nesw 4,4:nw 3,5:n")
end)

test_in("first_floor", "backing up rubs out, and a mere dab leaves nothing", function()
  stroke(2, 3, "eeew")
  stroke(5, 6, "")
  expect_equal(painting(), "2,3:e 3,3:ew 4,3:w")
end)

test_in("first_floor", "a cell's edge and two held directions paint no side cell", function()
  walk_to(brush.place(2, 3) + vec(0, 6), { within = 1 })
  hold("brush")
  hold("right")
  wait(0.5)
  hold("down")
  wait(0.25)
  release()
  wait(0.3)
  expect_equal(painting(), "2,3:e 3,3:ew 4,3:sw 4,4:n")
end)

test_in("steps", "copy: a mirror image, a part and one line too many are all refused", function()
  stroke(3, 4, "eesees")
  expect_shut("north")
  wash()
  stroke(3, 6, "neen")
  expect_shut("north")
  stroke(5, 5, "s")
  stroke(5, 4, "e")
  expect_shut("north")
  stroke(5, 6, "n")
  expect(scene:solved(), "rubbing out the extra line solves it")
end)

test_in("west_3", "copy: the reflection must be turned the right way up", function()
  stroke(3, 6, "seennnwseeess")
  expect(not scene:solved())
end)

test_in("west_2", "the chain brings back the old attempt", function()
  local before = painting()
  stroke(4, 4, "e")
  expect(painting() ~= before, "a change")
  wash()
  expect_equal(painting(), before)
end)

test_in("east_1", "stroke: a short cut, a gap, a branch and a separate loop are refused", function()
  for _, sides in ipairs({ "s", "neeesswnwnsssw", "neeeswwsw", "nesswseeennnwsse" }) do
    stroke(3, 4, sides)
    expect_shut("east")
    expect_equal(painting(), "", "what is left of " .. sides)
  end
  stroke(3, 5, "enesennwwws")
  expect(scene:solved(), "a whole stroke counts from either end")
end)

local function save_and_continue()
  game:save()
  wait_for("saved")
  restart()
  game:load()
  wait(0.2)
end

test_in("east_1", "stroke: it cannot be taken up again, after a lift or a save", function()
  stroke(3, 4, "neeesswnws")
  brush.trail("w")
  expect_equal(painting(), "3,5:e 4,5:w")
  expect_shut("east")
  walk_to(brush.place(3, 4))
  hold("brush")
  press("up", 20)
  expect_equal(painting(), "3,3:s 3,4:n")
  save_and_continue()
  expect_equal(painting(), "")
end)

test_in("east_1", "stroke: backing up with the brush down is no break", function()
  stroke(3, 4, "nesneesswnwsw")
  expect(scene:solved())
end)

test("a floor's rule is told once", { scene = "scenes/ruin/east_1.scene.json" }, function()
  wait(1)
  expect_equal(read_dialogue(), { "ruin.rule.stroke" })
  save_and_continue()
  wait(1)
  expect_equal(game.dialogue, nil)
end)

test("monsters stand still for a remark", { scene = "scenes/ruin/east_3.scene.json" }, function()
  wait_for(function() return game.dialogue end)
  wait(0.1)
  local drip = world.find("drip")
  local place = drip.position:copy()
  wait(3)
  expect_near(drip, place, 0)
end)

test_in("west_3", "a first mistake is explained, and the third earns a hint", function()
  local said = {}
  for mistake = 1, 3 do
    stroke(3, 7, "e")
    wait(1.5)
    said[mistake] = game.dialogue and read_dialogue()[1] or "nothing"
    wash()
  end
  expect_equal(said, { "ruin.lesson.crosses", "nothing", "ruin.stuck.reflection" })
end)

test_in("steps", "the prompt leaves the pool's reflection after one stroke", function()
  expect(world.find("hint"))
  stroke(3, 6, "n")
  expect_equal(world.find("hint"), nil)
end)

test_in("north_1", "layers: a dry brush puzzles her, and a pot's dip outlasts a save", function()
  walk_to(brush.place(4, 5))
  press("brush", 5)
  expect_equal(brush.wren().variables.wonder.sprite.clip, "puzzled")
  dip(2, 4, "w")
  save_and_continue()
  expect_equal(game.blackboard.pigment, "ochre")
  wash()
  expect_equal(game.blackboard.pigment, "none")
end)

test_in("north_3", "a mural's three pigments can be told apart in the handheld palette", function()
  game.blackboard.scheme = "handheld"
  walk_to(brush.place(5, 6))
  expect_screen("handheld_mural")
end)

test_in("east_3", "stroke: it must cross itself on the marks, and nowhere else", function()
  stroke(2, 5, "seneeesennnwwssswnwwnnee")
  expect(not scene:solved(), "one that turns on a mark")
  wait(1.5)
  read_dialogue()
  ruin.solve("east_3")
end)

test_in("north_1", "layers: the right lines in the wrong order are refused", function()
  expect_equal(game.blackboard.pigment, "none")
  dip(2, 2, "w")
  stroke(4, 3, "sss")
  dip(2, 4, "w")
  stroke(3, 4, "eeee")
  dip(2, 6, "w")
  stroke(3, 5, "eeenn")
  expect_equal(world.find("fault").position, world.cell_middle(4, 4), "the marked crossing")
  expect_shut("north")
  dip(2, 2, "w")
  expect_equal(game.blackboard.pigment, "chalk", "the pigment after trying an empty pot")
  wash()
  expect_equal({ painting("coat1"), painting("coat2"), painting("coat3") }, { "", "", "" })
  ruin.solve("north_1")
end)

test_in("north_2", "layers: a coat that is yet to be covered is no fault", function()
  dip(7, 7, "e")
  stroke(2, 3, "eeeee")
  expect_equal(world.find("fault"), nil)
  stroke(2, 5, "e")
  expect(world.find("fault"), "a mark on madder where only chalk goes")
end)

test_in("steps", "a remark waits for the pause menu to close", function()
  stroke(4, 6, "e")
  press("menu")
  wait(2)
  expect_equal(game.dialogue, nil)
  choose("resume")
  wait(0.5)
  expect_equal(read_dialogue(), { "ruin.lesson.crosses" })
end)

test_in("north_3", "layers: three coats cannot link a chain", function()
  dip(2, 2, "w")
  stroke(2, 3, "eesswwnn")
  dip(7, 2, "e")
  stroke(5, 3, "eesswwnn")
  dip(2, 7, "w")
  stroke(3, 4, "sseeennwww")
  expect_shut("north")
end)

test_in("first_floor", "paint, solved floors and open doors outlast a visit and a save", function()
  ruin.solve("first_floor")
  local solved = painting()
  ruin.go("north")
  stroke(2, 4, "ss")
  ruin.save()
  restart()
  wait(0.5)
  choose("continue")
  wait(0.3)
  choose("Slot 1")
  wait_for(function() return world.find("font") end)
  wait(0.5)
  expect_equal(painting(), "2,4:s 2,5:ns 2,6:n")
  ruin.go("south")
  expect_equal(painting(), solved)
  expect_equal(world.find("north").solid, nil)
  expect_equal(world.find("drip"), nil)
  stroke(2, 3, "s")
  expect_equal(painting(), solved, "a dry floor")
end)

-- Pauses with the brush down, and comes back with no button held.
local function pause_in_mid_stroke()
  walk_to(brush.place(3, 4))
  hold("brush")
  press("up", 20)
  wait(0.3)
  press("menu")
  release()
  choose("resume")
  wait(2)
  expect_equal(painting(), "3,3:s 3,4:n")
end

test_in("east_1", "stroke: after a pause she waits for the brush, and then goes on", function()
  pause_in_mid_stroke()
  expect_text("to go on")
  press("right", 30)
  expect_near(brush.wren(), brush.place(3, 3), 2)
  brush.trail("eeesswnwsw")
  expect(scene:solved())
  expect_equal(world.find("go_on"), nil)
end)

for _, button in ipairs({ "brush", "swing" }) do
  test_in("east_1", "stroke: after a pause, a tap of " .. button .. " gives it up", function()
    pause_in_mid_stroke()
    press(button)
    wait(1.5)
    read_dialogue()
    expect_equal(painting(), "")
    walk_to(brush.place(5, 5))
  end)
end

test_in("north_1", "layers: the brush's tip is bare until it is dipped", function()
  expect_equal(brush.wren().sprite.sheet, "art/wren_dry.pixels.json")
  dip(2, 4, "w")
  expect_equal(brush.wren().sprite.sheet, "art/wren.pixels.json")
end)
