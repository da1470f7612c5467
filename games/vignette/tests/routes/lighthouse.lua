-- The Lighthouse, with every coin and photograph: one leg from each checkpoint to the next.
local moves = require("tests.routes.moves")
local rooms = require("tests.routes.rooms")

local run_to, run_past, jump_to = moves.run_to, moves.run_past, moves.jump_to

local function ida() return world.find("player") end

---Holds edit mode and a direction until `enough` is true of the frame.
local function grow(direction, enough)
  hold("resize")
  hold(direction)
  wait_for(function() return enough(ida().viewfinder) end)
  release(direction)
  release("resize")
  wait()
end

---Passes a wall of up to four units that is on the side `way`: -1 or 1.
local function pass_wall(way)
  rooms.settle()
  moves.frame_on()
  moves.slide(32 * way)
  moves.wrap(way < 0 and "right" or "left")
  moves.frame_off()
end

-- There is a cave behind the place where she starts.
local function arrive()
  local x = rooms.columns("sound")
  run_to(x(-27))
  pass_wall(-1)
  run_to(x(-34))
  run_to(x(-31))
  pass_wall(1)
  run_to(x(-16))
  jump_to(x(-14))
  run_to(x(-3))
end

-- A frame as wide as the water.
local function sound()
  local x = rooms.columns("sound")
  run_to(x(5))
  rooms.settle()
  moves.frame_on()
  grow("right", function(frame) return frame.max.x >= x(16) end)
  expect_equal(moves.wrap("left"), "left")
  moves.frame_off()
  run_to(x(26))
end

-- The way up the cliff is down the blowhole.
local function blowhole()
  local x = rooms.columns("blowhole")
  run_to(x(9))
  rooms.settle()
  moves.frame_on()
  grow("up", function(frame) return frame.min.y <= ida().position.y - 8 * 18 end)
  hold("right")
  expect_equal(moves.wrap(), "bottom")
  moves.land()
  moves.frame_off()
  run_to(x(32))
end

-- Only a box fits the slot, and it gets there by being pushed the other way.
local function slot()
  local x = rooms.columns("slot")
  local box = world.find("slot_box")
  run_to(x(2) - 6)
  jump_to(x(5))
  rooms.settle()
  moves.frame_on()
  grow("right", function(frame) return frame.max.x >= x(14.5) end)
  moves.drag(box, x(-2))
  moves.frame_off()
  run_to(x(10))
  run_to(x(28))
end

-- Both flues are narrow, so the frame must be slid and made smaller to have an edge in each.
local function flues()
  local x = rooms.columns("flues")
  run_to(x(7))
  rooms.settle()
  moves.frame_on()
  moves.slide(20)
  moves.resize(50)
  expect_equal(moves.wrap("left"), "left")
  moves.frame_off()
  run_to(x(9))
  run_to(x(26))
end

-- On the stack there is no ground to walk back over, so she slides the near edge up to herself.
local function stack()
  local x = rooms.columns("stack")
  for _, hop in ipairs({ { from = 2, to = 11 }, { from = 12, to = 22 } }) do
    run_to(x(hop.from))
    rooms.settle()
    local frame = moves.frame_on()
    moves.resize(x(hop.to) - x(hop.from) + 14)
    moves.slide(x(hop.to) - frame.max.x)
    expect_equal(moves.wrap("left"), "left")
    moves.frame_off()
  end
  run_to(x(34))
end

-- The ceiling blocks the frame's top, so its bottom is a bridge.
local function cistern()
  local x = rooms.columns("cistern")
  run_to(x(2))
  rooms.settle()
  moves.frame_on()
  grow("right", function(frame) return frame.max.x >= x(16) end)
  run_to(x(9))
  press("grab")
  run_to(x(14))
  jump_to(x(15))
  moves.frame_off()
  run_to(x(23))
  jump_to(x(23))
  run_to(x(25))
  run_to(x(30))
end

-- The hardest. The weight is fished out of its well. Then one frame wraps it twice, with its top
-- right corner in the loft. Last, a frame is made ready before the lever is pulled.
local function engine()
  local x = rooms.columns("engine")
  local weight = world.find("weight")
  hold("right")
  wait_for(function() return game:in_cutscene() end)
  release()
  wait_for(function() return not game:in_cutscene() end)
  run_to(x(8))
  rooms.settle()
  rooms.await("engine_bucket", true)
  moves.frame_on()
  moves.slide(0, 24)
  expect_equal(moves.wrap(nil, weight), "bottom")
  moves.frame_off()

  run_to(x(9))
  local loft = world.find("weight_plate").position
  moves.frame_on()
  grow("right", function(frame) return frame.max.x >= loft.x end)
  grow("up", function(frame) return frame.min.y <= loft.y - 18 end)
  moves.drag(weight, x(-2))
  expect_equal(moves.wrap(nil, weight), "bottom")
  moves.frame_off()

  run_to(x(1))
  moves.frame_on()
  grow("right", function(frame) return frame.max.x >= x(20) end)
  press("grab")
  expect_equal(moves.wrap("left"), "left")
  moves.frame_off()
  run_to(x(34))
end

-- Two lifts and some ledges. The last photograph is on the roof, out of sight.
local function stair()
  local x = rooms.columns("stair")
  run_to(x(8))
  rooms.await("lower_lift", true)
  jump_to(x(11))
  rooms.await("lower_lift", false)
  run_to(x(9))
  jump_to(x(9), 1)
  rooms.await("upper_lift", true)
  jump_to(x(6))
  rooms.await("upper_lift", false)
  run_to(x(10))
  jump_to(x(11))
  jump_to(x(10.5))
  run_to(x(3))
  rooms.settle()
  moves.frame_on()
  grow("up", function(frame) return frame.min.y <= ida().position.y - 112 end)
  run_past(x(2) + 3)
  release("left")
  expect_equal(moves.wrap("right"), "bottom")
  hold("right")
  moves.land()
  moves.frame_off()
  run_to(x(9))
  jump_to(x(10))
  run_to(x(13))
  run_to(x(20))
end

local function summit()
  hold("right")
  wait_for(function() return not scene.blackboard or not scene.blackboard.chapter end)
  release()
end

return { arrive, sound, blowhole, slot, flues, stack, cistern, engine, stair, summit }
