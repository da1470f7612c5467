-- Moves for routes, made of the player's inputs alone. Places are in pixels, and are Ida's feet.
local moves = {}

local function ida() return world.find("player") end

---Holds the direction that `way` points in, or neither.
local function steer(way, negative, positive)
  if way < 0 then hold(negative) else release(negative) end
  if way > 0 then hold(positive) else release(positive) end
end

---Steers toward x for the next tick, and lets go in time to stop there. True once she has.
local function head_for(x)
  local speed, way = ida().body.velocity.x, x - ida().position.x
  local braking = speed * math.abs(speed) / (ida().body.grounded and 3800 or 3000)
  local coasts = math.abs(way - braking) <= 0.8 or math.abs(way) <= 1
  steer(coasts and 0 or way - braking, "left", "right")
  return math.abs(way) <= 1 and speed == 0
end

---Calls `step` before each tick until it gives true, and fails with `what` after `limit` ticks.
local function keep_on(what, limit, step)
  for _ = 1, limit do
    if step() then return expect(true, what) end
    wait()
  end
  local at = ida().position
  error(("Ida did not %s; she is at %.1f, %.1f"):format(what, at.x, at.y), 3)
end

---Waits until she stands on something.
function moves.land()
  keep_on("land", 600, function() return ida().body.grounded end)
end

---Runs to within a pixel of x and stops, on the ground. She walks off ledges, and never jumps.
function moves.run_to(x)
  keep_on("reach " .. x, 1800, function() return head_for(x) and ida().body.grounded end)
end

---Runs until she is past x, and keeps the direction held: a run-up for `jump_to` or `jump`.
function moves.run_past(x)
  local way = x - ida().position.x
  steer(way, "left", "right")
  keep_on("pass " .. x, 1800, function() return (x - ida().position.x) * way <= 0 end)
end

---Jumps, and returns at the top. `ticks` is how long the button is held; else all the way.
function moves.jump(ticks)
  press("jump", ticks or 18)
  keep_on("reach the top of a jump", 60, function() return ida().body.velocity.y >= 0 end)
end

---Jumps, steers for x in the air, and ends standing there.
function moves.jump_to(x, ticks)
  if input.held("jump") then release("jump") wait() end
  hold("jump")
  for tick = 1, ticks or 18 do
    if tick > 1 and ida().body.grounded then break end
    head_for(x)
    wait()
  end
  release("jump")
  keep_on("land at " .. x, 600, function() return head_for(x) and ida().body.grounded end)
end

---Calls up the frame, and gives her viewfinder, whose `min` and `max` are its corners.
function moves.frame_on()
  if input.held("frame") then release("frame") wait() end
  hold("frame")
  wait()
  expect_equal(ida().viewfinder.mode, "on", "the frame's mode")
  return ida().viewfinder
end

function moves.frame_off()
  release("frame")
  wait()
end

---Holds a direction, if one is given, until she or `who` wraps. Gives the edge that was left by.
function moves.wrap(direction, who)
  if direction then hold(direction) end
  local edge = wait_for("wrapped", who or ida()).detail
  if direction then release(direction) end
  return edge
end

---Holds a mode's button, and the directions until `left_to_go` gives two zeros.
local function adjust(mode, left_to_go)
  steer(0, "left", "right")
  hold(mode)
  wait()
  expect_equal(ida().viewfinder.mode, mode, "the frame's mode")
  keep_on(mode .. " the frame that far", 400, function()
    local x, y = left_to_go(ida().viewfinder)
    steer(x, "left", "right")
    steer(y, "up", "down")
    return x == 0 and y == 0
  end)
  release(mode)
  wait()
end

---Slides the frame by whole pixels.
function moves.slide(x, y)
  local goal = ida().viewfinder.min + vec(x, y or 0)
  adjust("slide", function(frame) return goal.x - frame.min.x, goal.y - frame.min.y end)
end

---Resizes the frame, to within a pixel since two edges move at once. Nil leaves a side as it is.
function moves.resize(width, height)
  local function short_of(wanted, size)
    return wanted and math.abs(wanted - size) > 1 and wanted - size or 0
  end
  adjust("resize", function(frame)
    local size = frame.max - frame.min
    return short_of(width, size.x), -short_of(height, size.y)
  end)
end

---Walks up to a box on her level and takes hold of it.
function moves.grab(box)
  local way = box.position.x - ida().position.x
  steer(way, "left", "right")
  keep_on("reach the box", 1800, function() return ida().body.wall * way > 0 end)
  steer(0, "left", "right")
  hold("grab")
  wait_ticks(2)
end

function moves.let_go()
  steer(0, "left", "right")
  release("grab")
  wait()
end

---Pushes or pulls a box until it is at x, or has wrapped or begun to fall, and lets go.
function moves.drag(box, x)
  moves.grab(box)
  local way, last = x - box.position.x, box.position.x
  steer(way, "left", "right")
  keep_on("drag the box to " .. x, 1800, function()
    local wrapped = math.abs(box.position.x - last) > 9
    last = box.position.x
    return wrapped or not box.body.grounded or (x - last) * (way > 0 and 1 or -1) < 0.5
  end)
  moves.let_go()
end

return moves
