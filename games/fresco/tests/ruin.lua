-- Each wing, by the player's inputs. Only the flags of earlier progress are set by hand.
local ruin = require("tests.routes.ruin")

local STEPS = { scene = "scenes/ruin/steps.scene.json" }
local ROTUNDA = { scene = "scenes/ruin/rotunda.scene.json" }

local function having(...)
  for _, flag in ipairs({ "has_brush", ... }) do game:set_flag(flag) end
  wait(0.1)
end

test("two floors lead from the steps to the rotunda", STEPS, function()
  having()
  ruin.first_floor()
  expect(game:flag("first_floor_done"))
  expect_equal(game.blackboard.floors, 2)
  expect(world.find("font"))
end)

test("the west wing gives ochre and opens the east", ROTUNDA, function()
  having()
  expect(world.find("east").solid, "a shut east door")
  ruin.west()
  expect_equal(game.blackboard.pigment, "ochre")
  expect_equal(game:count_of("float"), 1)
  expect_equal(world.find("east").solid, nil)
  expect(world.find("north").solid, "a shut north door")
end)

test("the east wing gives madder and opens the north", ROTUNDA, function()
  having("west_done")
  ruin.east()
  expect_equal(game.blackboard.pigment, "madder")
  expect_equal(game:count_of("float"), 1)
  expect_equal(world.find("north").solid, nil)
end)

test("the north wing leads to the Pentimento and the last floor", ROTUNDA, function()
  having("west_done", "east_done")
  ruin.north()
  expect(game:flag("north_done"))
  ruin.boss()
  expect(game:flag("boss_done"))
end)

test("painting the herons lets the cistern's water out", ROTUNDA, function()
  having()
  ruin.cistern()
  expect_equal(game:count_of("float"), 1)
  ruin.leave_cistern()
  ruin.go_home()
  expect(world.find("from_ruin"))
end)

test("trips between the village and the ruin leave the loaded assets flat", STEPS, function()
  local function visit(path)
    game:go_to_scene({ scene = path })
    wait_ticks(3)
    return (loaded_assets())
  end
  local function round_trip()
    return visit("scenes/village/shore.scene.json"), visit(STEPS.scene)
  end
  having()
  round_trip()
  local shore, ruins = round_trip()
  expect(shore["art/pike.pixels.json"] and not ruins["art/pike.pixels.json"], "Pike's art is freed")
  for _ = 1, 10 do expect_equal({ round_trip() }, { shore, ruins }) end
end)
