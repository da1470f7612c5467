-- The uses of the plain frame, for routes. Like moves, they are made of the player's inputs alone.
local moves = require("tests.routes.moves")

local tricks = {}

local UNIT = 18
local OPPOSITE = { left = "right", right = "left" }

local function ida() return world.find("player") end

---Gives a function from a column, counted from `first`, to the x of its middle.
function tricks.columns_from(first)
  return function(column) return (first + column + 0.5) * UNIT end
end

---Runs until something stops her.
function tricks.run_into(direction)
  hold(direction)
  wait_for(function() return ida().body.wall == (direction == "left" and -1 or 1) end)
  release(direction)
end

---Calls up the frame where she stands, and gets ahead by walking out of its back.
function tricks.back_out(direction)
  moves.frame_on()
  expect_equal(moves.wrap(OPPOSITE[direction]), OPPOSITE[direction], "the edge")
  moves.frame_off()
end

function tricks.through_wall(direction)
  tricks.run_into(direction)
  tricks.back_out(direction)
end

---Jumps out of an edge that is blocked at the height of the floor.
function tricks.hop_out(direction)
  tricks.run_into(direction)
  hold("jump")
  moves.wrap(direction)
  release("jump")
  moves.frame_off()
end

---Calls up the frame at the top of a jump, and falls round it until she lands on something higher.
function tricks.fall_up(direction)
  if direction then hold(direction) end
  moves.jump()
  moves.frame_on()
  expect_equal(moves.wrap(), "bottom", "the edge")
  moves.land()
  if direction then release(direction) end
  moves.frame_off()
  wait() -- a tick on the ground earns the next frame
end

---Steers out of one side of a frame that she is falling round.
function tricks.fall_out(direction)
  hold(direction)
  wait_for("wrapped", ida(), direction)
  release(direction)
  moves.frame_off()
end

---Leaps to the right from the brink at x, and calls up the frame on the way down.
function tricks.leap_and_frame(x)
  moves.run_past(x)
  moves.jump()
  wait_ticks(3)
  moves.frame_on()
end

return tricks
