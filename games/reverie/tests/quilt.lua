local unease = require("scripts.unease")

local practice = { scene = "scenes/practice.scene.json" }
local FRET = "prefabs/worries/fret.prefab.json"

local function each_patch(visit)
  local quilt = world.find("quilt")
  for row = 0, quilt.grid_floor.rows - 1 do
    for column = 0, quilt.grid_floor.columns - 1 do
      visit(quilt:floor_value(column, row), quilt:floor_cell_middle(column, row))
    end
  end
end

---The middles of the calmest patch and of the deepest, and the mean depth.
local function survey()
  local least, most, sum, count, calmest, deepest = 2, -1, 0, 0, nil, nil
  each_patch(function(depth, middle)
    if depth < least then least, calmest = depth, middle end
    if depth > most then most, deepest = depth, middle end
    sum, count = sum + depth, count + 1
  end)
  return calmest, deepest, sum / count
end

test("a worry born in deep unease is tougher, larger, marked and worth double", practice, function()
  wait(0.1)
  world.find("quilt").variables.seconds = 300
  wait(0.2)
  local calmest, deepest = survey()
  local mild, dire = world.spawn(FRET, calmest), world.spawn(FRET, deepest)
  wait_ticks(2)
  expect_above(dire.health.current, 1.6 * mild.health.current)
  expect_above(dire:stat("damage"), mild:stat("damage"))
  expect_above(dire.model.scale.y, mild.model.scale.y)
  expect(dire.billboard and not mild.billboard, "the mark")
  expect_equal(dire.blackboard.worth, 2 * mild.blackboard.worth)
end)

test("a death calms the quilt, and the calm wears off", practice, function()
  wait(0.1)
  local _, deepest = survey()
  local before = unease.at(deepest)
  local fret = world.spawn(FRET, deepest)
  wait_ticks(2)
  fret:damage({ amount = 100 })
  wait(0.3)
  expect_near(unease.at(deepest), before - 0.1, 0.03)
  wait(20)
  for _, calm in ipairs(world.find("quilt").variables.calm) do expect_below(calm, 0.03) end
end)

test("the unease deepens through the night", practice, function()
  wait(0.1)
  local _, _, early = survey()
  world.find("quilt").variables.seconds = 660
  wait(0.2)
  local _, _, late = survey()
  expect_above(late, early + 0.25)
end)

test("hits in quick succession add up to one number", practice, function()
  local fret = world.spawn(FRET, vec(10, 0, 10))
  for _ = 1, 3 do
    wait_ticks(2)
    fret:damage({ amount = 2 })
  end
  wait_ticks(2)
  local shown = {}
  for entity in world.each("text", "lifetime") do shown[#shown + 1] = entity.blackboard.amount end
  expect_equal(shown, { 6 })
end)
