-- The Night Mare: she cries, fights a phase, and cries again, until she falls and it is dawn.
local feedback = require("scripts.feedback")
local moves = require("scripts.worries.moves")
local phases = require("scripts.worries.phases")

local mare = { initial = "cry", states = {} }

local CRY, FALL = 1.6, 2 -- seconds

function mare:start()
  self.called = {}
  self.entity:tween("model.offset.y", { from = 14, to = 0, seconds = 0.5, ease = "quad_in" })
end

---@param event Event
function mare:on_damaged(event)
  -- She is hit all the time, and would be white throughout if each blow flashed as a moth's does.
  feedback.hit(self.entity, event.amount)
  self.entity:tween("model.flash", { from = "#ffffff38", to = "#ffffff00", seconds = 0.12 })
end

function mare.on_died() return "fall" end

mare.states.cry = {
  enter = function(self)
    local entity = self.entity
    entity.blackboard.phase = entity.blackboard.phase + 1
    local mane = phases[entity.blackboard.phase].mane
    moves.stand(entity, "warn")
    entity.health.invulnerable = true
    entity.model.colors = { mane = mane }
    entity:ripple_floor({ color = mane, strength = 1.6, radius = 24, seconds = CRY })
    entity:shake({ strength = 3, seconds = 1 })
    game:play_sound("sounds/mare_cry.synth.json", { pitch = 0.9 + entity.blackboard.phase / 10 })
    wait(CRY)
    entity.health.invulnerable = false
    return "fight"
  end,
}

mare.states.fight = {
  enter = function(self)
    local health, phase = self.entity.health, phases[self.entity.blackboard.phase]
    while true do
      for _, move in ipairs(phase.moves) do
        moves[move[1]](self.entity, move)
        -- A move is always finished, so that no warning is a false one.
        if health.current < phase.ends_at * health.max then return "cry" end
      end
    end
  end,
}

---Ends the night's spawns, and all that could still hurt Edie.
local function dismiss_others(entity)
  local night = world.find("night")
  if night then night.spawner.active = false end
  local others = {}
  for other in world.each("team") do
    if other ~= entity and other:team({ name = "worries" }) then others[#others + 1] = other end
  end
  for other in world.each("wave_arrival") do others[#others + 1] = other end
  for _, other in ipairs(others) do
    if other.alive and other.health then feedback.fall(other) end
    if other.alive then other:despawn() end
  end
end

mare.states.fall = {
  enter = function(self)
    local entity = self.entity
    moves.stand(entity, "move")
    dismiss_others(entity)
    feedback.fall(entity)
    entity:shake({ strength = 5, seconds = 0.6 })
    game:play_sound("sounds/mare_cry.synth.json", { pitch = 0.6 })
    -- She dwindles to the toy that she always was, and rocks to a stop.
    entity.emitter.active = false
    entity.model.colors = { mane = "#f2b53c" }
    entity:tween("model.scale", { to = { 0.3, 0.3, 0.3 }, seconds = FALL, ease = "cubic_in_out" })
    entity:tween("shadow.radius", { to = 0.6, seconds = FALL, ease = "cubic_in_out" })
    entity:send("dawn", { target = game })
  end,
}

return mare
