-- Ways to be left with a game that cannot be finished. Ida is put in place, and then inputs count.
local moves = require("tests.routes.moves")
local rooms = require("tests.routes.rooms")

local LIGHTHOUSE = { scene = "scenes/lighthouse.scene.json" }

local function ida() return world.find("player") end

local function start_at(place)
  game.blackboard.can_frame, game.blackboard.can_slide = true, true
  ida().position = place
  wait(0.5)
  rooms.settle()
end

---Gets from one side of a thing to the other without touching it.
local function wrap_over(thing)
  start_at(thing.position - vec(24, 0))
  moves.frame_on()
  moves.wrap("left")
  expect_above(ida().position.x, thing.position.x + 14, "where she comes in")
  moves.frame_off()
end

-- Or she could spoil the next puzzle, walk back, and have that saved.
test("a postbox that she wraps over saves all the same", LIGHTHOUSE, function()
  local postbox = world.find("before_engine")
  wrap_over(postbox)
  expect(postbox.blackboard.posted, "the postbox")
end)

test("a part of the camera that she wraps over is hers all the same", LIGHTHOUSE, function()
  wrap_over(world.find("lens"))
  expect(game.blackboard.can_resize, "the lens")
end)

test("a weight that is lost in the engine room's water comes back", LIGHTHOUSE, function()
  local x, postbox = rooms.columns("engine"), world.find("before_engine").position:copy()
  world.find("show_the_engine"):despawn()
  start_at(postbox)
  local home = world.find("weight").position.x
  world.find("weight").position = vec(x(8), postbox.y)
  moves.drag(world.find("weight"), x(13))
  wait_for("returned")
  wait()
  expect_equal(world.find("weight").position.x, home)
end)
