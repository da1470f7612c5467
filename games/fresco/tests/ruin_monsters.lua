-- What monsters see and do, fainting, and the boss's rules.
local brush = require("tests.routes.brush")
local duel = require("tests.routes.duel")
local paint = require("scripts.paint")

local function test_in(room, name, body)
  test(name, { scene = "scenes/ruin/" .. room .. ".scene.json" }, function()
    game:set_flag("has_brush")
    game:set_flag("knows_crosses")
    scene:set_flag("knows_rule")
    wait(0.1)
    body()
  end)
end

local function spawn(kind, at) return world.spawn("prefabs/ruin/" .. kind .. ".prefab.json", at) end

-- Whether a new monster, which looks east, notices a painter who stands that far off at that angle.
local function notices(kind, distance, degrees)
  local way = vec(math.cos(math.rad(degrees)), math.sin(math.rad(degrees))) * distance
  brush.wren().transform.position = vec(40, 50) + way
  local monster = spawn(kind, vec(40, 50))
  wait_ticks(3)
  local noticed = monster:in_state("notice")
  monster:despawn()
  return noticed
end

for kind, sight in pairs({ drip = { 44, 120 }, streak = { 96, 50 }, blot = { 36, 240 } }) do
  test_in("north_1", "a " .. kind .. " sees within its radius and its angle", function()
    local radius, half_angle = sight[1], sight[2] / 2
    expect(notices(kind, radius - 4, 0), "near enough")
    expect(not notices(kind, radius + 4, 0), "too far")
    expect(notices(kind, 30, half_angle - 8), "inside the angle")
    expect(not notices(kind, 30, half_angle + 8), "outside the angle")
  end)

  test_in("north_1", "a " .. kind .. " patrols, gives a warning, and then comes for her", function()
    local wren = brush.wren()
    walk_to(brush.place(8, 3))
    local monster = spawn(kind, wren.position - vec(sight[1] + 10, 0))
    local post = monster.position:copy()
    wait_for("state_entered", monster, "notice")
    expect_above(monster.position.x - post.x, 4, "the way that it has patrolled")
    wait(0.1)
    local warned_from = monster.position:copy()
    wait(0.3)
    expect_equal(monster.sprite.clip, "tell")
    expect_near(monster, warned_from, 0)
    expect_equal(wait_for("damaged", wren).other, monster)
  end)
end

test_in("north_1", "a swing coats a monster, and enough of them paint it out", function()
  game.blackboard.pigment = "madder"
  local blot = spawn("blot", brush.wren().position - vec(0, 40))
  while blot.health.current == blot.health.max do brush.attack(blot) end
  wait_ticks(2)
  expect(blot:has_overlay("coat"))
  expect_equal(blot.coat.pigment, "madder")
  brush.fight()
  wait_for(function() return not blot.alive end)
end)

test_in("north_2", "a blot smears the paint that it crosses", function()
  world.link_tiles(5, 3, 5, 6, "1", "coat1")
  wait_for(function() return not world.tile(5, 4, "coat1") end)
  expect_equal(world.links(5, 5, "coat1"), "s")
end)

test_in("first_floor", "she faints, and wakes at the door with her hearts and her paint", function()
  local wren = brush.wren()
  local door = wren.position:copy()
  brush.stroke(2, 3, "ee")
  while wren.alive do
    brush.lean(world.find("drip").position - wren.position)
    wait_ticks(1)
  end
  release()
  expect_near(brush.wren(), door, 0)
  expect_equal(brush.wren().health.current, 3)
  expect_equal(world.links(3, 3, "coat1"), "ew")
end)

test_in("pentimento", "only a closed ring of the right pigment counts against the boss", function()
  local boss = world.find("pentimento")
  local function paint_round(sides)
    local cell = paint.cell_under(boss)
    brush.stroke(cell.column - 1, cell.row - 1, sides)
    wait(0.1)
  end
  duel.outlast()
  for _ = 1, 3 do brush.attack(boss) end
  paint_round("eesswwn")
  expect_equal(boss.blackboard.rings, 0, "rings, after one with a gap")
  brush.trail("n")
  wait(0.1)
  expect_equal(boss.blackboard.rings, 1, "rings, once that is closed")
  duel.outlast()
  duel.ring()
  expect(boss:in_state("spent"), "unmoved by chalk, when it wants ochre")
  expect_equal(boss.blackboard.rings, 1)
end)

test_in("pentimento", "the boss can be beaten without fainting", function()
  local wren = brush.wren()
  duel.win()
  expect(wren.alive, "the painter who came in")
  wait_for(function() return not world.find("north").solid end)
end)
