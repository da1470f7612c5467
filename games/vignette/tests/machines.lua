-- From the left, the stage has a timed lever, a plate that latches, a postbox and their gate.
local moves = require("tests.routes.moves")

local STAGE = { scene = "tests/stage/machines.scene.json" }
local LEVER, POSTBOX = 81, 207

local function wires()
  local count = 0
  for _ in world.each("line") do count = count + 1 end
  return count
end

test("the gate needs both switches, and shuts when the lever's time is up", STAGE, function()
  local gate = world.find("gate")
  moves.run_to(LEVER)
  press("grab")
  wait(0.5)
  expect(world.find("lever").switch.on and not gate.door.open, "the lever alone")
  moves.run_to(POSTBOX)
  expect(gate.door.open, "both")
  wait_for("door_closed", gate)
end)

test("a postbox keeps an open door, and its wires are laid as before", STAGE, function()
  wait()
  local laid = world.find("wire").position:copy()
  moves.run_to(LEVER)
  press("grab")
  moves.run_to(POSTBOX)
  press("retry")
  wait_for("returned")
  wait(0.5)
  expect_equal(world.find("gate").door.openness, 1)
  expect_equal(wires(), 3)
  expect_near(world.find("wire").position, laid, 0)
end)
