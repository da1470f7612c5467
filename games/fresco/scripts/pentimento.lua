-- The boss, as a machine. It leaps at the painter until it is spent, and while it lies still she
-- must ring it with the pigment that it asks for. Three rings finish it.
local judge = require("scripts.judge")
local paint = require("scripts.paint")

local PHASES = {
  { pigment = "chalk", leaps = 1, drops = 0, rest = 8, darkness = 0 },
  { pigment = "ochre", leaps = 2, drops = 4, rest = 7, darkness = 0.33 },
  { pigment = "madder", leaps = 3, drops = 6, rest = 8, darkness = 1, sheds = true },
}
local FLIGHT = 0.9 -- seconds from choosing a cell to landing on it

local boss = { initial = "asleep", states = {} }
local states = boss.states

-- The number of rings is persistent, so fainting loses only the phase in hand.
function boss:phase() return PHASES[self.entity.blackboard.rings + 1] end

local function wren() return world.find("player") --[[@as Entity]] end

-- Her cell, or the nearest that has floor all round it.
local function landing_place()
  local cell = paint.cell_under(wren())
  local column, row = math.max(2, math.min(cell.column, 7)), math.max(3, math.min(cell.row, 6))
  return world.cell_middle(column, row) + vec(0, 6)
end

function boss:leap()
  local heap, place = self.entity, landing_place()
  world.spawn("prefabs/ruin/landing.prefab.json", place)
  heap.hitbox.active = false
  heap:animate("run")
  heap:play_sound("stock/sounds/jump.synth.json", { pitch = 0.4 })
  heap:tween("transform.position", { to = place, seconds = FLIGHT, ease = "sine_out" })
  heap:tween("sprite.offset", { to = { 0, -44 }, seconds = 0.65, ease = "quad_out", wait = true })
  heap:tween("sprite.offset", { to = { 0, 1 }, seconds = 0.25, ease = "quad_in", wait = true })
  heap.hitbox.active = true
  heap:send("slammed")
end

function boss:fling(count)
  for drop = 1, count do
    self.entity:shoot("prefabs/ruin/gobbet.prefab.json",
      { direction = { 1, 0 }, degrees = 360 * (drop - 0.5) / count, speed = 48 })
  end
end

local function show_ring_round(cell, prefab)
  for _, side in ipairs({ "nw", "e", "e", "s", "s", "w", "w", "n" }) do
    for step in side:gmatch(".") do cell = paint.beside(cell, step) end
    world.spawn(prefab, world.cell_middle(cell.column, cell.row))
    wait(0.1)
  end
end

states.asleep = {
  enter = function(self)
    if not self:phase() then return "finished" end
    wait(0.5)
    if not game:flag("pentimento_met") then
      self.entity:play_cutscene("cutscenes/boss_before.cutscene.json")
      game:set_flag("pentimento_met")
    end
    game:play_music("music/boss.music.json")
    return "raging"
  end,
}

states.raging = {
  enter = function(self)
    local phase = self:phase()
    self.entity.blackboard.wants = phase.pigment
    scene:tween("lighting.darkness", { to = phase.darkness })
    for leap = 1, phase.leaps do
      self.entity:animate("tell")
      self.entity:play_sound("sounds/ruin/notice.synth.json", { pitch = 0.4 })
      wait(leap == 1 and 1.2 or 0.5)
      self:leap()
      self:fling(phase.drops)
      wait(0.4)
    end
    return "spent"
  end,
}

states.spent = {
  enter = function(self)
    local heap, phase = self.entity, self:phase()
    heap.hitbox.active = false
    heap:animate("spent", { sheet = "art/pentimento_spent.pixels.json" })
    if phase.sheds and not world.find("drip") then
      world.spawn("prefabs/ruin/drip.prefab.json", heap.position)
    end
    race(function() wait(phase.rest - 1.5) end, function()
      while heap.blackboard.rings == 0 do
        show_ring_round(paint.cell_under(heap), "prefabs/ruin/guide.prefab.json")
      end
      wait(phase.rest)
    end)
    heap:animate("stirring")
    wait(1.5)
    if heap.blackboard.rings == 0 then -- she has let a whole rest go by
      cutscene(function() wren():say("ruin.boss.outline") end)
    end
    return "raging"
  end,
  update = function(self)
    local cell = paint.cell_under(self.entity)
    self.entity:smear()
    if judge.rings(cell, self:phase().pigment) then return "ringed" end
  end,
  leave = function(self) self.entity:animate("idle", { sheet = "art/pentimento.pixels.json" }) end,
}

states.ringed = {
  enter = function(self)
    local heap = self.entity
    heap:send("ringed", { detail = self:phase().pigment })
    heap.blackboard.rings = heap.blackboard.rings + 1
    show_ring_round(paint.cell_under(heap), "prefabs/ruin/sparkle.prefab.json")
    wait(0.6)
    if self:phase() then
      cutscene(function() heap:say("ruin.boss." .. self:phase().pigment, { mood = "cross" }) end)
      return "raging"
    end
    heap:send("completed")
    heap:animate("finished")
    heap:play_cutscene("cutscenes/boss_after.cutscene.json")
    return "finished"
  end,
}

states.finished = {
  enter = function(self)
    self.entity:animate("finished")
    game:set_flag("pentimento_finished")
  end,
}

return boss
