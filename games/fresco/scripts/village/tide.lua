-- Lets the lake down as the sluices open. A hidden layer, "tide", marks each flooded cell
-- with the sluice that drains it.
local tide = {}

local MARKS = { "A", "B", "C", "D" }

-- Water turns to grass, and its lilies to flowers.
local function drain(level)
  local first_column, first_row, width, height = world.layer_area("tide")
  for row = first_row, first_row + height - 1 do
    for column = first_column, first_column + width - 1 do
      if world.tile(column, row, "tide") == MARKS[level] then
        world.set_tile(column, row, "g", "ground")
        if world.tile(column, row, "things") == "l" then
          world.set_tile(column, row, "*", "things")
        end
      end
    end
  end
end

---Shows the water falling, level by level.
---@param from integer how many sluices were open
---@param to integer how many are now
function tide.let_down(from, to)
  for level = from + 1, to do
    game:play_sound("sounds/rumble.synth.json")
    game:shake({ strength = 1.5, seconds = 0.6 })
    wait(0.6)
    game:play_sound("stock/sounds/splash.synth.json")
    drain(level)
    wait(0.3)
  end
end

---Brings a scene up to date. Wren watches whatever she has not yet seen.
function tide.catch_up()
  local open, seen = game.blackboard.sluices, game.blackboard.sluices_seen
  for level = 1, seen do drain(level) end
  if seen == open then return end
  cutscene(function()
    game:focus_camera({ on = "waterline", seconds = 1.2 })
    tide.let_down(seen, open)
    game.blackboard.sluices_seen = open
    game:focus_camera({ seconds = 0.6 })
    game:say(seen == 0 and "tide.first" or "tide.again", { who = "player", mood = "glad" })
  end)
end

return tide
