-- The script of every room with a puzzle: it has each stroke judged, and shows the verdict.
local judge = require("scripts.judge")
local paint = require("scripts.paint")

local room = { mistakes = 0 }

local MISTAKES_TO_A_HINT = 3
local TIME_TO_LOOK = 1.2 -- seconds, at a mistake
local ELBOW_ROOM = 40 -- pixels

local function mark(prefab, cell)
  world.spawn(prefab, world.cell_middle(cell.column, cell.row))
end

local function wren() return world.find("player") --[[@as Entity]] end

-- A remark waits for this, so that it never breaks into a stroke, a fight or a menu.
local function is_calm()
  local painter = wren()
  for other, health in world.each("health") do
    local is_near = (other.position - painter.position):length() < ELBOW_ROOM
    if other ~= painter and not health.dead and is_near then return false end
  end
  local has_input = true
  for _ in world.each("modal") do has_input = false end
  return has_input and not (painter.variables.stroke or game.dialogue)
end

local function remark(text)
  if scene:solved() then return end
  wren().speaker.box = "prefabs/ruin/thought.prefab.json"
  wren():say(text)
  wren().speaker.box = nil
end

-- No stroke can be taken up again where one unbroken stroke is the puzzle.
local function wash_broken_stroke()
  if scene.puzzle.kind ~= "stroke" or scene:solved() then return end
  for _, cell in ipairs(paint.cells()) do
    local coat = paint.coats_at(cell)[1]
    if coat and coat.links ~= "" then mark("prefabs/ruin/gurgle.prefab.json", cell) end
  end
  scene:run("wash_floor")
end

-- Where the order of coats is the puzzle, the pigment that she walks in with must not count.
function room:begin()
  if scene.puzzle.kind == "layers" then
    game.blackboard.pigment = scene.blackboard.dipped or "none"
  end
  self.faults = #judge.verdict().faults
end

function room:start()
  if scene:solved() then return scene:drain() end
  wash_broken_stroke()
  self:begin()
  if not scene.puzzle.rule or scene:flag("knows_rule") then return end
  wait(0.5)
  wait_for(is_calm)
  scene:set_flag("knows_rule")
  remark(scene.puzzle.rule)
end

function room:on_washed()
  scene.blackboard.dipped = nil
  self:begin()
end

function room.on_set_down() wash_broken_stroke() end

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

-- Marks the faults. A first mistake of its kind is explained, and every third earns a hint.
function room:answer_mistake(faults)
  self.mistakes = self.mistakes + 1
  local mistake = self.mistakes
  local lesson = scene.puzzle.kind == "stroke" and "lifting" or "crosses"
  scene:send("faulted")
  for _, cell in ipairs(faults) do mark("prefabs/ruin/fault.prefab.json", cell) end
  race(function() wait_for("set_down", wren()) end, function()
    wait(TIME_TO_LOOK)
    wash_broken_stroke()
  end)
  wait_for(is_calm)
  if not game:flag("knows_" .. lesson) then
    game:set_flag("knows_" .. lesson)
    remark("ruin.lesson." .. lesson)
  elseif scene.puzzle.hint and mistake % MISTAKES_TO_A_HINT == 0 then
    remark(scene.puzzle.hint)
  end
end

function room:on_lifted()
  if scene:solved() then return end
  local faults, before = judge.verdict().faults, self.faults
  self.faults = #faults
  if scene.puzzle.kind == "stroke" then
    if paint.top_coat() then self:answer_mistake(faults) end
  elseif #faults > before then
    self:answer_mistake(faults)
  elseif #faults < before or #faults == 0 then
    scene:play_sound("sounds/ruin/right.synth.json")
  end
end

return room
