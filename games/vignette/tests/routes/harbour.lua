-- The harbour, from each postbox to the next, with every coin and photograph.
local moves = require("tests.routes.moves")
local tricks = require("tests.routes.tricks")

local jetty = tricks.columns_from(0)
local moorings = tricks.columns_from(28)
local steps = tricks.columns_from(52)
local shed = tricks.columns_from(68)
local hooks = tricks.columns_from(88)
local warehouse = tricks.columns_from(106)
local store = tricks.columns_from(125)
local quay = tricks.columns_from(137)
local boathouse = tricks.columns_from(159)
local sail_loft = tricks.columns_from(179)
local customs = tricks.columns_from(199)
local slipway = tricks.columns_from(225)
local town = tricks.columns_from(250)

return {
  function() -- a low jump and a high one
    moves.run_to(jetty(14))
    moves.jump_to(jetty(15), 1)
    moves.run_to(jetty(17))
    moves.jump_to(jetty(17), 1)
    moves.run_to(jetty(21))
    moves.jump_to(jetty(23))
    moves.jump_to(jetty(23), 1)
    moves.run_to(moorings(1))
  end,

  function() -- two gaps
    moves.run_past(moorings(5.4))
    moves.jump_to(moorings(8))
    moves.run_past(moorings(13.5))
    moves.jump_to(moorings(17))
    moves.run_to(steps(1))
  end,

  function() -- the box is a step
    moves.run_to(steps(4))
    moves.drag(world.find("steps_box"), steps(11))
    moves.jump_to(steps(11))
    moves.jump_to(steps(13))
    moves.jump_to(steps(13), 1)
    moves.run_to(shed(1))
  end,

  function() -- the frame; back to shake the photograph out of that box; through two thin walls
    local box = world.find("steps_box")
    moves.run_to(shed(4))
    moves.run_to(steps(9))
    moves.drag(box, steps(8))
    moves.run_to(steps(6))
    moves.frame_on()
    moves.drag(box, steps(9))
    moves.frame_off()
    moves.run_to(steps(11))
    tricks.fall_up("right")
    tricks.through_wall("right")
    tricks.through_wall("right")
    moves.run_to(hooks(4))
  end,

  function() -- a gap that the hooks keep her from jumping
    moves.run_to(hooks(8.5))
    tricks.back_out("right")
    moves.run_to(warehouse(1))
  end,

  function() -- the wall is too thick below, and thin in the loft
    moves.run_to(warehouse(9))
    moves.jump_to(warehouse(8))
    moves.jump_to(warehouse(8))
    tricks.through_wall("right")
    moves.run_to(warehouse(16))
    moves.run_to(store(2))
  end,

  function() -- a step behind the wall blocks the edge, but only at the floor
    tricks.run_into("right")
    moves.frame_on()
    tricks.hop_out("left")
    moves.run_to(quay(2))
  end,

  function() -- out at the bottom and in at the top; then up the crane and back over the roof
    moves.run_to(quay(4.4))
    tricks.fall_up("right")
    moves.run_to(quay(8))
    tricks.fall_up()
    moves.run_to(store(6))
    moves.run_to(quay(11))
    moves.run_to(boathouse(1))
  end,

  function() -- under a roof the bottom edge is a floor
    tricks.leap_and_frame(boathouse(7.5))
    moves.land()
    expect_equal(world.find("player").body.material, "frame", "what she stands on")
    moves.run_to(boathouse(10))
    moves.jump_to(boathouse(11))
    moves.jump_to(boathouse(11.5))
    moves.frame_off()
    moves.run_to(sail_loft(1))
  end,

  function() -- only a frame that hangs in the air has an edge as high as the opening
    tricks.run_into("right")
    moves.jump()
    moves.frame_on()
    tricks.fall_out("left")
    moves.run_to(sail_loft(12))
    moves.run_to(customs(1))
  end,

  function() -- the box goes through the wall first, and holds the gate
    local box = world.find("customs_box")
    moves.run_to(customs(5))
    moves.jump_to(customs(7.5))
    tricks.run_into("right")
    moves.frame_on()
    moves.drag(box, customs(4))
    tricks.hop_out("left")
    moves.run_to(customs(13))
    moves.drag(box, customs(12))
    moves.run_to(slipway(1))
  end,

  function() -- the box crosses the water by being pushed away from it
    local box = world.find("slipway_box")
    moves.run_to(slipway(4))
    moves.jump_to(slipway(6))
    moves.run_to(slipway(7.4))
    moves.frame_on()
    moves.drag(box, slipway(4))
    moves.frame_off()
    moves.run_past(slipway(7.3))
    moves.jump_to(slipway(10))
    moves.run_to(slipway(12))
    moves.drag(box, slipway(11))
    moves.run_to(town(6))
    moves.jump_to(town(8))
    moves.run_to(town(10))
    moves.jump_to(town(10), 1)
    moves.run_past(town(12))
    wait_for(function() return scene.blackboard.chapter == "orchard" end)
    release()
  end,
}
