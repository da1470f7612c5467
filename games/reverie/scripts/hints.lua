-- The controls, taught one at a time in the first dream.
local hints = {}

local PATIENCE = 12 -- seconds, after which a hint goes unheeded

local function moves()
  return input.axis("left", "right") ~= 0 or input.axis("up", "down") ~= 0
end

local function casts()
  return input.held("cast") or world.find("player").aim.by == "stick"
end

local function blinks()
  return input.held("blink")
end

local function hint(hud, text, heeded)
  local label = world.find("hint")
  hud.blackboard.hint = text
  label:tween("widget.opacity", { to = 1, seconds = 0.3 })
  if heeded then
    race(function() wait_for(heeded) end, function() wait(PATIENCE) end)
  end
  wait(heeded and 1.5 or 5)
  label:tween("widget.opacity", { to = 0, seconds = 0.3 })
  wait(0.5)
end

---Run it as a coroutine of Edie's, so that it waits while the cards are up.
---@param hud Entity
function hints.teach(hud)
  hint(hud, "hints.move", moves)
  hint(hud, input.device() == "controller" and "hints.cast_by_stick" or "hints.cast", casts)
  hint(hud, "hints.blink", blinks)
  game.blackboard.hinted = true
  hint(hud, "hints.unease")
end

return hints
