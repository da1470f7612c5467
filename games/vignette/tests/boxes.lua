-- Boxes in the frame. stage.set says where things are.
local moves = require("tests.routes.moves")
local stage = require("tests.stage.stage")

local function rule(name, body) test(name, { scene = stage.scene }, body) end

local function drop_box(x, y) return world.spawn("prefabs/box.prefab.json", { x, y }) end

rule("a box falls for ever, and keeps its speed and its column", function()
  stage.set({ "......P......", "########.####" })
  moves.frame_on()
  local box = drop_box(261, 120)
  local wraps = stage.tally(box, "wrapped")
  wait(1)
  for _ = 1, 120 do
    wait()
    expect_equal({ box.position.x, box.body.velocity.y }, { 261, 300 })
    expect_near(box.position.y - 9, 126, 36, "its middle")
  end
  expect_above(wraps.count, 10)
end)

rule("a bottom edge whose top is blocked is a floor for a box, until the frame ends", function()
  stage.set({ "........#....", ".............", "......P......", "########.####" })
  moves.frame_on()
  local box = drop_box(261, 130)
  wait(1)
  expect_equal({ box.position.y, box.body.grounded }, { 162, true })
  moves.frame_off()
  wait(0.5)
  expect_above(box.position.y, 200)
end)

rule("a box at the destination blocks the edge for her", function()
  local ida, box = stage.set({ "....B.P......", "#############" })
  moves.frame_on()
  hold("right")
  wait(1)
  expect_equal({ ida.position.x, box.position.x }, { 265, 189 })
end)

rule("she blocks the edge for a box that would come in on top of her", function()
  local ida = stage.set({ "......P......", "......-......" })
  moves.frame_on()
  moves.slide(0, 30)
  local box = drop_box(225, 170)
  wait(1)
  expect_equal({ box.position.y, ida.position.y }, { 192, 144 })
end)

rule("a box across an edge is not moved by the frame, and one outside is left alone", function()
  stage.set({ "......P......", "#########.###" })
  local across, outside = drop_box(183, 144), drop_box(279, 100)
  moves.frame_on()
  moves.slide(-2, 0)
  wait(1)
  expect_near(across, { 183, 144 }, 0)
  expect_above(outside.position.y, 250)
  moves.slide(30, 0)
  expect_near(across, { 183, 144 }, 0)
  expect(not across.clip_mask, "it is whole again")
end)

rule("a box that falls into the frame is caught by it", function()
  stage.set({ "......P......", "########.####" })
  moves.frame_on()
  expect_equal(moves.wrap(nil, drop_box(261, 40)), "bottom")
end)
