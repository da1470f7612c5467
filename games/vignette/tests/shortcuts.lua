-- Ways round the later puzzles that must not work. Ida is put in place, and then only inputs count.
local moves = require("tests.routes.moves")
local rooms = require("tests.routes.rooms")

local ORCHARD = { scene = "scenes/orchard.scene.json" }
local QUARRY = { scene = "scenes/quarry.scene.json" }
local LIGHTHOUSE = { scene = "scenes/lighthouse.scene.json" }

local function ida() return world.find("player") end

local function start_at(place, ...)
  for _, flag in ipairs({ "can_frame", ... }) do game.blackboard[flag] = true end
  ida().position = place
  wait(0.5)
  rooms.settle()
end

local function hold_for(seconds, ...)
  for _, action in ipairs({ ... }) do hold(action) end
  wait(seconds)
  for _, action in ipairs({ ... }) do release(action) end
end

-- Each door stands at the edge of what its room's camera shows, so no frame reaches past it.
for _, case in ipairs({
  { "gate_door", QUARRY }, { "scales_door", QUARRY }, { "well_door", QUARRY },
  { "fuse_door", QUARRY },
  { "slot_door", LIGHTHOUSE }, { "cistern_door", LIGHTHOUSE }, { "engine_door", LIGHTHOUSE },
}) do
  test("no frame reaches past the " .. case[1], case[2], function()
    local door = world.find(case[1]).position:copy()
    start_at(door - vec(13, 0), "can_slide", "can_resize")
    local frame = moves.frame_on()
    hold_for(1, "slide", "right")
    hold_for(1, "resize", "right")
    expect_below(frame.max.x, door.x + 7 + 5, "the edge, where she would come in")
  end)
end

test("the granary's far wall is too thick for a frame that hangs beside it", ORCHARD, function()
  local lever = world.find("granary_lever").position
  start_at(lever + vec(50, 54)) -- on the ground, and as near to that wall as a jump allows
  moves.jump()
  local edge, size = moves.frame_on().min.x, ida().body.size
  local head, feet = vec(edge - size.x / 2, lever.y - size.y), vec(edge + size.x / 2, lever.y)
  expect(not world.is_free(head, feet), "there is no room where she would come in")
  expect(world.is_free(head - vec(2, 0), feet - vec(2, 0)), "the room is just beyond")
end)

test("running is too slow for the scales", QUARRY, function()
  local left, right = world.find("scales_left"), world.find("scales_right")
  start_at(left.position - vec(30, 0))
  moves.run_past(right.position.x)
  expect(right.switch.on, "the second plate")
  expect(not world.find("scales_door").door.open, "the door is shut")
end)

test("the well's door shuts before she can get there from its plate", QUARRY, function()
  local door = world.find("well_door")
  start_at(world.find("well_plate").position, "can_slide")
  expect(door.door.open, "she holds it open")
  moves.frame_on()
  moves.slide(36)
  moves.wrap("left")
  moves.frame_off()
  hold_for(3, "right")
  expect_below(ida().position.x, door.position.x)
end)

test("the fuse is too short to slide a frame after pulling it", QUARRY, function()
  start_at(world.find("fuse_lever").position + vec(4, 0), "can_slide")
  local frame = moves.frame_on()
  press("grab")
  expect(world.find("fuse_lever").switch.on, "the lever")
  moves.slide(38)
  moves.wrap("left")
  moves.frame_off()
  hold_for(2, "right")
  expect_above(ida().position.x, frame.max.x, "she is through the wall")
  expect_below(ida().position.x, world.find("fuse_door").position.x)
end)

test("sliding alone does not join the flues", LIGHTHOUSE, function()
  local x, floor = rooms.columns("flues"), world.find("flues_view").position.y - 6 * 18
  for by = 0, 40, 2 do
    start_at(vec(x(7) + 4, floor), "can_slide")
    moves.frame_on()
    moves.slide(by)
    hold_for(0.6, "left")
    moves.frame_off()
    expect_below(ida().position.x, x(8), "slid by " .. by)
  end
end)
