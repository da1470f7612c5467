-- Fights the Pentimento by what a player sees: its shadow, its drops, and the pigment it wants.
local brush = require("tests.routes.brush")
local paint = require("scripts.paint")

local duel = {}

local LOOK_AHEAD = 0.3 -- seconds

local function boss() return expect(world.find("pentimento"), "the boss") end

local function cell_of(place)
  local column, row = world.cell_at(place - vec(0, 4))
  return { column = column, row = row }
end

local function danger_at(place)
  local mark, danger = world.find("landing_mark"), 0
  local function fear(thing, reach)
    danger = danger + math.max(0, reach - (thing - place):length())
  end
  if mark then fear(mark.position, 44) end
  if boss().hitbox.active then fear(boss().position, 40) end
  for gobbet, flight in world.each("projectile") do
    fear(gobbet.position + flight.velocity * LOOK_AHEAD, 16)
  end
  return danger
end

---One tick of keeping out of harm's way, and otherwise making for a place.
---@param goal Vec
function duel.dodge(goal)
  local wren, best, least = brush.wren(), vec(0, 0), math.huge
  for across = -1, 1 do
    for down = -1, 1 do
      local way = vec(across, down)
      local place = wren.position + way:unit() * wren.top_down.speed * LOOK_AHEAD
      local cost = danger_at(place) * 10 + (goal - place):length()
      if cost < least and paint.takes(cell_of(place)) then best, least = way, cost end
    end
  end
  brush.lean(best)
  wait_ticks(1)
end

---Paints a ring round the boss, from its upper left.
function duel.ring()
  local cell = paint.cell_under(boss())
  brush.stroke(cell.column - 1, cell.row - 1, "eesswwnn")
end

---Keeps out of the way until it has begun a new rest.
function duel.outlast()
  for _, is_spent in ipairs({ true, false }) do
    while boss():in_state("spent") == is_spent and not boss():in_state("finished") do
      if game:in_cutscene() and not brush.wren().health.dead then
        release()
        read_dialogue()
      end
      duel.dodge(vec(80, 60))
    end
  end
  release()
end

local function answer_rest()
  local heap = boss()
  local wanted = heap.blackboard.wants
  if world.find("drip") then brush.fight() end
  if heap.alive and game.blackboard.pigment ~= wanted then
    local column = world.cell_at(world.find(wanted).position)
    brush.act(column, 2, "n", "confirm")
  end
  if heap.alive and heap:in_state("spent") then duel.ring() end
end

---From entering its room until it is finished, however often she faints.
function duel.win()
  while not game:flag("pentimento_finished") do
    duel.outlast()
    if boss():in_state("spent") then answer_rest() end
  end
end

return duel
