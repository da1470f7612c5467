-- The Quarry, with every coin and photograph: one leg from each checkpoint to the next.
local moves = require("tests.routes.moves")
local rooms = require("tests.routes.rooms")

local run_to, run_past, jump_to = moves.run_to, moves.run_past, moves.jump_to

local function ida() return world.find("player") end

---From a wall of a chimney, kicks from side to side until she stands on top of either.
local function climb()
  local body = ida().body
  while not body.grounded do
    local away = body.wall > 0 and "left" or "right"
    release()
    wait()
    hold("jump")
    hold(away)
    wait_ticks(6)
    wait_for(function() return body.wall ~= 0 and body.velocity.y >= 0 or body.grounded end)
  end
  release()
end

---Calls up the frame at the top of a jump, and falls through it. That lifts her four units.
local function fall_upward()
  moves.jump()
  moves.frame_on()
  expect_equal(moves.wrap(), "bottom")
end

local function arrive()
  local x = rooms.columns("gate")
  run_to(x(-12))
  jump_to(x(-11))
  run_to(x(-7))
  run_to(x(-2))
end

-- A lever that springs back: run.
local function gate()
  local x = rooms.columns("gate")
  run_to(x(5))
  jump_to(x(5))
  jump_to(x(3))
  run_to(x(2))
  press("grab")
  run_past(x(4))
  wait_for(function() return ida().position.x > x(7.5) and ida().body.grounded end)
  jump_to(x(10.3), 10)
  run_past(x(11.6))
  jump_to(x(14.3), 10)
  run_to(x(20))
  jump_to(x(22))
  run_to(x(26))
end

-- Two plates that must be down together. The frame's two edges are one place.
local function scales()
  local x = rooms.columns("scales")
  run_to(x(9))
  rooms.settle()
  moves.frame_on()
  expect_equal(moves.wrap("right"), "right")
  wait_for(function() return world.find("scales_door").door.open end, { limit = 10 })
  moves.frame_off()
  run_to(x(21))
end

local function chimney()
  local x = rooms.columns("chimney")
  run_to(x(9))
  hold("right")
  moves.jump()
  climb()
  jump_to(x(10))
  run_to(x(23))
end

-- The ivy begins out of reach, so she falls up into it.
local function overhang()
  local x = rooms.columns("overhang")
  run_to(x(9))
  rooms.settle()
  moves.jump()
  moves.land()
  run_to(x(10) + 3)
  fall_upward()
  hold("right")
  wait_for(function() return ida().body.wall ~= 0 end)
  moves.frame_off()
  climb()
  if ida().position.x > x(10) then
    run_to(x(12))
    run_past(x(11))
    jump_to(x(8))
  end
  run_to(x(4) - 3)
  rooms.settle()
  fall_upward()
  hold("left")
  moves.land()
  moves.frame_off()
  run_to(x(1.5))
  run_past(x(6.5))
  moves.land()
  run_past(x(8))
  jump_to(x(12))
  run_to(x(20))
  jump_to(x(21), 1)
  run_to(x(22))
  jump_to(x(23), 1)
  run_to(x(28))
end

-- The ferries never meet. She stands still, and the near one carries her out of the frame just as
-- the far one comes into it.
local function ferry()
  local x = rooms.columns("ferry")
  run_to(x(1))
  rooms.await("near_ferry", true)
  run_to(x(4))
  rooms.await("near_ferry", false)
  moves.frame_on()
  expect_equal(moves.wrap(), "left")
  moves.frame_off()
  rooms.await("far_ferry", false)
  run_to(x(19))
end

local function hoist()
  local x = rooms.columns("hoist")
  run_to(x(4))
  rooms.await("hoist", true)
  jump_to(x(7))
  rooms.await("hoist", false)
  run_to(x(8))
  jump_to(x(10), 1)
  run_to(x(18))
end

-- Too thick for the frame as it comes, but not once it has been slid.
local function pillar()
  local x = rooms.columns("pillar")
  run_to(x(9))
  moves.frame_on()
  moves.slide(32)
  expect_equal(moves.wrap("left"), "left")
  moves.frame_off()
  run_to(x(30))
end

-- The way on is under the floor. With the frame slid down, she jumps up to get there.
local function adit()
  local x = rooms.columns("adit")
  run_to(x(7))
  rooms.settle()
  moves.frame_on()
  moves.slide(0, 30)
  hold("jump")
  expect_equal(moves.wrap(), "top")
  release()
  moves.land()
  run_to(x(-8.5))
  moves.frame_on()
  moves.drag(world.find("forgotten_box"), x(-13))
  moves.frame_off()
  run_to(x(-7.5))
  jump_to(x(-5.5))
  run_to(x(-4.5))
  jump_to(x(-2))
  run_to(x(-1))
  jump_to(x(0))
  jump_to(x(1))
  run_to(x(21))
  jump_to(x(23))
  jump_to(x(24))
  jump_to(x(26))
  run_to(x(32))
end

-- The bucket lowers the box out of the frame, and it drops in at the top.
local function well()
  local x = rooms.columns("well")
  local box = world.find("well_box")
  run_to(x(9))
  rooms.settle()
  rooms.await("bucket", true)
  moves.frame_on()
  moves.slide(0, 24)
  expect_equal(moves.wrap(nil, box), "bottom")
  moves.frame_off()
  wait(0.6)
  moves.drag(box, x(4))
  run_to(x(19))
  jump_to(x(22))
  run_to(x(28))
end

-- The lever leaves no time to slide a frame, so the frame comes first.
local function fuse()
  local x = rooms.columns("fuse")
  run_to(x(10) + 3)
  rooms.settle()
  moves.frame_on()
  moves.slide(42)
  press("grab")
  expect_equal(moves.wrap("left"), "left")
  moves.frame_off()
  run_to(x(21))
end

local function leave()
  local x = rooms.columns("fuse")
  run_to(x(24))
  jump_to(x(26))
  hold("right")
  wait_for(function() return scene.blackboard.chapter == "lighthouse" end)
  release()
end

return { arrive, gate, scales, chimney, overhang, ferry, hoist, pillar, adit, well, fuse, leave }
