-- The measures that the levels are built on.
local moves = require("tests.routes.moves")
local stage = require("tests.stage.stage")

local function rule(name, body) test(name, { scene = stage.scene }, body) end

rule("a tapped jump clears one unit, and a held one two but not three", function()
  local ida = stage.set({ "P", "#" })
  moves.jump(1)
  expect_near(144 - ida.position.y, 21, 1)
  moves.land()
  moves.jump()
  expect_near(144 - ida.position.y, 42, 0.5)
end)

---Whether she gets over a gap with a jump so many ticks after her middle has passed its edge.
local function clears(units, late)
  for column = 0, stage.COLUMNS - 1 do world.set_tile(column, 8, nil) end
  local ida = stage.set({ "P", "###" .. ("."):rep(units) .. "#####" })
  moves.land()
  moves.run_past(270)
  if late > 0 then wait_ticks(late) end
  press("jump", 50)
  release()
  return ida.position.y <= 144
end

rule("a running jump crosses three units but not five", function()
  for late = 0, 8 do expect(clears(3, late), "three units, " .. late .. " ticks late") end
  for late = 0, 12 do expect(not clears(5, late), "five units, " .. late .. " ticks late") end
end)

rule("a press just before landing counts", function()
  local ida = stage.set({ "P", "#" })
  moves.jump()
  wait_for(function() return ida.position.y > 128 end)
  hold("jump")
  wait_for("jumped", ida, { limit = 7 })
end)

for tile, jumps in pairs({ I = 1, ["#"] = 0 }) do
  rule(jumps == 1 and "she jumps off ivy" or "she does not jump off stone", function()
    local ida = stage.set({ "." .. tile, "." .. tile, "." .. tile, "P" .. tile, "##" })
    hold("right")
    moves.jump()
    local kicks = stage.tally(ida, "jumped")
    press("jump", 3)
    expect_equal(kicks.count, jumps)
  end)
end
