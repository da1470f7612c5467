-- The orchard, from each postbox to the next, with every coin and photograph.
local moves = require("tests.routes.moves")
local tricks = require("tests.routes.tricks")

local stile = tricks.columns_from(0)
local tree = tricks.columns_from(22)
local garden = tricks.columns_from(46)
local stream = tricks.columns_from(66)
local well = tricks.columns_from(86)
local cellar = tricks.columns_from(108)
local cave = tricks.columns_from(126)
local ravine = tricks.columns_from(148)
local field = tricks.columns_from(170)
local barn = tricks.columns_from(194)
local lane = tricks.columns_from(216)

return {
  function() -- a locked door is only a thin wall
    tricks.through_wall("left")
    moves.run_to(stile(3))
    moves.jump_to(stile(4), 1)
    moves.jump_to(stile(3), 1)
    tricks.through_wall("right")
    moves.run_to(tree(1))
  end,

  function() -- each bough lets her through from below, and catches her from above
    moves.run_to(tree(4))
    tricks.fall_up()
    moves.run_to(tree(8))
    press("grab")
    moves.run_to(tree(7))
    tricks.fall_up()
    tricks.fall_up()
    moves.run_to(tree(6))
    moves.run_to(garden(3))
  end,

  function() -- with the plate on one edge, the gate is a single step away
    tricks.run_into("right")
    tricks.back_out("right")
    moves.run_to(stream(1))
  end,

  function() -- a frame that is called up over the water holds the far bank
    tricks.leap_and_frame(stream(7.5))
    moves.run_past(stream(11.5))
    moves.frame_off()
    moves.run_to(well(1))
  end,

  function() -- the box goes down the well to get up on its roof
    local box = world.find("well_box")
    moves.drag(box, well(8))
    moves.frame_on()
    moves.drag(box, well(9))
    wait_for("switched_on", world.find("well_plate"))
    moves.frame_off()
    moves.jump_to(well(8))
    moves.jump_to(well(10))
    moves.run_to(cellar(1))
  end,

  function() -- out at the top and in at the bottom, under the hatch
    moves.run_to(cellar(6))
    moves.frame_on()
    moves.jump_to(cellar(7.5), 1)
    hold("jump")
    expect_equal(moves.wrap(), "top", "the edge")
    release("jump")
    moves.frame_off()
    moves.run_to(cellar(9))
    moves.run_to(cave(2))
  end,

  function() -- the roof turns the bottom edge into a step in the air
    moves.run_to(cave(8))
    moves.jump()
    moves.frame_on()
    moves.land()
    moves.run_to(cave(9))
    moves.jump_to(cave(10))
    moves.frame_off()
    moves.run_to(ravine(1))
  end,

  function() -- the frame stops a fall, beside the place where the wall is thin
    moves.run_past(ravine(10))
    release("right")
    wait_ticks(21)
    moves.frame_on()
    moves.wrap()
    tricks.fall_out("left")
    moves.run_to(field(1))
  end,

  function() -- shake the photograph out of the box, then fall up from the top of it
    local box = world.find("field_box")
    moves.run_to(field(4))
    moves.jump_to(field(7))
    moves.run_to(field(8))
    moves.frame_on()
    moves.drag(box, field(4))
    moves.frame_off()
    moves.drag(box, field(11))
    moves.jump_to(field(11))
    tricks.fall_up("right")
    moves.run_to(field(13))
    moves.jump_to(field(13), 1)
    moves.run_to(barn(1))
  end,

  function() -- the box takes the far plate: only the near one fits in a frame with the gate
    local box = world.find("barn_box")
    moves.run_to(barn(5))
    tricks.fall_up()
    moves.drag(box, barn(12))
    moves.run_to(barn(13))
    moves.drag(box, barn(7))
    tricks.run_into("right")
    tricks.back_out("right")
    moves.run_to(lane(-2))
    tricks.fall_up() -- the granary: up to its perch, and in by the top of a frame on its shoulder
    moves.jump_to(lane(1))
    tricks.run_into("right")
    moves.frame_on()
    moves.jump_to(lane(3), 1)
    hold("jump")
    expect_equal(moves.wrap(), "top", "the edge")
    release("jump")
    moves.frame_off()
    moves.run_to(lane(6))
    press("grab")
    wait(0.5)
    moves.run_to(lane(4))
    moves.run_to(lane(8))
    moves.run_past(lane(11))
    wait_for(function() return scene.blackboard.chapter == "quarry" end)
    release()
  end,
}
