-- The puzzles of the harbour and the orchard: each needs its idea, and none needs quick fingers.
-- These tests put Ida at a postbox. The routes play the same puzzles by inputs alone.
local moves = require("tests.routes.moves")
local tricks = require("tests.routes.tricks")

local UNIT = 18

local function ida() return world.find("player") end
local function chapter(name) return { scene = "scenes/" .. name .. ".scene.json" } end

---Puts her at a postbox. Gives a function from units to the right of it, to x.
local function begin_at(postbox)
  local place = world.find(postbox).position:copy()
  ida().transform.position = place
  wait(1)
  return function(units) return place.x + units * UNIT end
end

---Runs, jumps and grabs at random, mostly to the right. True if that takes her as far as `goal`.
local function blunders_to(goal)
  local x = world.find(goal).position.x
  for _ = 1, 100 do
    release()
    hold(math.random() < 0.8 and "right" or "left")
    if math.random() < 0.2 then hold("grab") end
    wait_ticks(math.random(8))
    if math.random() < 0.7 then hold("jump") end
    wait_ticks(math.random(24))
    if ida().position.x >= x then return true end
  end
  return false
end

test("blundering does get up from the jetty", chapter("harbour"), function()
  expect(blunders_to("moorings"))
end)

local PUZZLES = {
  { "harbour", "shed", "hooks", "warehouse", "store", "quay", "boathouse", "sail_loft", "customs",
    "slipway", "exit" },
  { "orchard", "tree", "garden", "stream", "well", "cellar", "cave", "ravine", "field", "barn",
    "exit" },
}

for _, names in ipairs(PUZZLES) do
  for i = 2, #names - 1 do
    test("no frameless blunder passes the " .. names[i], chapter(names[1]), function()
      local viewfinder = world.find("viewfinder")
      if viewfinder then viewfinder:despawn() end
      begin_at(names[i])
      expect(not blunders_to(names[i + 1]))
    end)
  end
end

---Tries a low and a high jump from each place about a brink. True if one lands beyond the gap.
local function jumps_gap(name, brink, width)
  local at, floor = begin_at(name), world.find(name).position.y
  for try = 0, 23 do
    ida().transform.position = vec(at(brink - 2), floor)
    moves.run_past(at(brink) - 6 + try // 2 * 2)
    press("jump", try % 2 == 0 and 1 or 18)
    wait(0.6)
    release()
    wait(0.7) -- long enough to be sent back
    if ida().position.x > at(brink + width) then return true end
  end
  return false
end

test("a jump does clear the wider gap at the moorings", chapter("harbour"), function()
  expect(jumps_gap("moorings", 12.5, 3))
end)

local GAPS = {
  { "harbour", "hooks", 4.5, 2 }, { "harbour", "boathouse", 6.5, 4 },
  { "orchard", "stream", 6.5, 4 },
}

for _, gap in ipairs(GAPS) do
  test("no jump clears the " .. gap[2], chapter(gap[1]), function()
    expect(not jumps_gap(table.unpack(gap, 2)))
  end)
end

for _, puzzle in ipairs({ { "harbour", "slipway", 7 }, { "orchard", "well", 8 } }) do
  local name = puzzle[2]
  test("a box that is lost in the " .. name .. " comes back", chapter(puzzle[1]), function()
    local at, home = begin_at(name), world.find(name .. "_box").position:copy()
    moves.drag(world.find(name .. "_box"), at(puzzle[3] + 1))
    wait_for("returned")
    wait()
    expect_equal(world.find(name .. "_box").position, home)
  end)
end

---Tries every frame that has a plate at its left edge. True if one of them gets her under the gate.
local function steps_from_plate_to_gate(name)
  game.blackboard.can_frame = true
  begin_at(name)
  local plate, gate = world.find(name .. "_plate").position, world.find(name .. "_gate").position
  for away = 36, 54, 2 do
    ida().transform.position = vec(math.min(plate.x + away, gate.x - 12), plate.y)
    wait_ticks(2)
    local edge = moves.frame_on().min.x
    ida().transform.position = vec(edge + 0.5, plate.y)
    wait(0.5)
    race(function() moves.wrap("left") end, function() wait(0.2) end)
    release("left")
    moves.frame_off()
    press("right", 40)
    if ida().position.x > gate.x - 11 then return true end
  end
  return false
end

test("the garden's plate is near enough to its gate", chapter("orchard"), function()
  expect(steps_from_plate_to_gate("garden"))
end)

local FAR_PLATES = { { "harbour", "customs" }, { "harbour", "slipway" }, { "orchard", "barn" } }

for _, puzzle in ipairs(FAR_PLATES) do
  test("the plate is too far from the gate in the " .. puzzle[2], chapter(puzzle[1]), function()
    if puzzle[2] == "barn" then
      world.find("barn_box").transform.position = world.find("barn_near_plate").position
    end
    expect(not steps_from_plate_to_gate(puzzle[2]))
  end)
end

local function jump_and_frame(ticks)
  press("jump", math.min(ticks, 18))
  if ticks > 18 then wait_ticks(ticks - 18) end
  moves.frame_on()
end

local function climb(ticks)
  hold("right")
  jump_and_frame(ticks)
  moves.wrap()
  wait_for(function() return ida().body.grounded end, { limit = 120 })
end

-- In each, `play` does the one timed thing after `ticks`, and must leave her standing on `floor`,
-- which is in units above the postbox, and `beyond` that many units to the right of it.
local TIMED = {
  { "harbour", "quay", first = 12, floor = 3, beyond = 4, play = function(at, ticks)
    moves.run_to(at(2.4))
    climb(ticks)
  end },
  { "harbour", "boathouse", first = 16, floor = 0, beyond = 10, play = function(at, ticks)
    moves.run_past(at(6.5))
    jump_and_frame(ticks)
    moves.land()
    moves.run_to(at(10))
    if ida().position.y > world.find("boathouse").position.y then moves.jump_to(at(10.35)) end
    moves.run_to(at(10.35))
  end },
  { "harbour", "sail_loft", first = 12, floor = 2, beyond = 9, play = function(_, ticks)
    tricks.run_into("right")
    jump_and_frame(ticks)
    tricks.fall_out("left")
  end },
  { "orchard", "tree", first = 12, floor = 4, beyond = 0, play = function(at, ticks)
    moves.run_to(at(4))
    jump_and_frame(ticks)
    moves.land()
  end },
  { "orchard", "stream", first = 18, floor = 0, beyond = 10, play = function(at, ticks)
    moves.run_past(at(6.5))
    jump_and_frame(ticks)
    moves.run_past(at(10.4))
  end },
  { "orchard", "cellar", first = 0, floor = -4, beyond = 0, play = function(at, ticks)
    moves.run_to(at(5))
    moves.frame_on()
    moves.jump_to(at(6.5), 1)
    hold("jump")
    moves.wrap()
    if ticks > 0 then wait_ticks(ticks) end
  end },
  { "orchard", "cave", first = 12, floor = 3, beyond = 7, play = function(at, ticks)
    tricks.run_into("right")
    jump_and_frame(ticks)
    moves.land()
    moves.jump_to(at(8))
  end },
  { "orchard", "ravine", first = 16, floor = -9, beyond = 10, play = function(at, ticks)
    moves.run_past(at(9))
    wait_ticks(ticks)
    release("right")
    moves.frame_on()
    tricks.fall_out("left")
  end },
  { "orchard", "field", first = 14, floor = 4, beyond = 10, play = function(at, ticks)
    moves.drag(world.find("field_box"), at(10))
    moves.jump_to(at(10))
    climb(ticks)
  end },
}

for _, timed in ipairs(TIMED) do
  for _, ticks in ipairs({ timed.first, timed.first + 4, timed.first + 7 }) do
    test(("the %s can be timed at tick %d"):format(timed[2], ticks), chapter(timed[1]), function()
      game.blackboard.can_frame = true
      local at = begin_at(timed[2])
      timed.play(at, ticks)
      release()
      wait()
      moves.land()
      local height = world.find(timed[2]).position.y - ida().position.y
      expect_equal(height / UNIT, timed.floor, "the floor")
      expect_above(ida().position.x, at(timed.beyond), "her place")
    end)
  end
end
