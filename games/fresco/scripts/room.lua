-- The script of every room with a puzzle: it has each stroke judged, and shows the verdict.
local judge = require("scripts.judge")
local paint = require("scripts.paint")

local room = {}

local function mark(prefab, cell)
  world.spawn(prefab, world.cell_middle(cell.column, cell.row))
end

-- Where the order of coats is the puzzle, the pigment that she walks in with must not count.
function room:begin()
  if scene.puzzle.kind == "layers" then game.blackboard.pigment = paint.top_coat() or "none" end
  self.faults = #judge.verdict().faults
end

function room:start()
  if scene:solved() then scene:drain() else self:begin() end
end

function room:on_washed() self:begin() end

function room.on_painted()
  if scene:solved() or not judge.verdict().solved then return end
  scene.paintable.dry = true
  scene:send("solved")
  for _, cell in ipairs(paint.cells()) do
    if #paint.coats_at(cell) > 0 then
      mark("prefabs/ruin/sparkle.prefab.json", cell)
      wait(0.03)
    end
  end
end

function room:on_lifted()
  if scene:solved() then return end
  local faults = judge.verdict().faults
  if #faults > self.faults then
    scene:send("faulted")
    for _, cell in ipairs(faults) do mark("prefabs/ruin/fault.prefab.json", cell) end
  elseif #faults < self.faults or #faults == 0 then
    scene:play_sound("sounds/ruin/right.synth.json")
  end
  self.faults = #faults
end

return room
