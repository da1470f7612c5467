-- Plays the ruin by the player's inputs alone. Each wing begins and ends in the rotunda.
local brush = require("tests.routes.brush")
local duel = require("tests.routes.duel")

local ruin = {}
local act, stroke = brush.act, brush.stroke

local OUTWARD = { north = "up", south = "down", west = "left", east = "right" }

---Goes through a door, once it is open, or takes some stairs.
---@param name string
function ruin.go(name)
  local way = expect(world.find(name), name)
  wait_for(function() return not way.solid end)
  walk_to(way)
  if OUTWARD[name] then hold(OUTWARD[name]) end
  wait_for(function() return not way.alive end)
  release()
  wait(0.3)
end

local function dip(column, row, side) act(column, row, side, "confirm") end
local function light(column, row, side) act(column, row, side, "swing") end

---What to do on each floor once its monsters are gone, by the name of its scene.
ruin.answers = {
  steps = function() stroke(3, 6, "neene") end,
  first_floor = function() stroke(2, 5, "eeeennwwsssee") end,
  west_1 = function()
    stroke(2, 3, "seeeen")
    stroke(4, 3, "s")
    stroke(3, 4, "swseeeenwn")
  end,
  west_2 = function()
    stroke(4, 4, "e")
    stroke(6, 5, "e")
    stroke(3, 6, "e")
  end,
  west_3 = function() stroke(3, 5, "neessswneeenn") end,
  east_1 = function() stroke(3, 4, "neeesswnwsw") end,
  east_2 = function()
    light(2, 3, "n")
    light(5, 6, "s")
    stroke(3, 6, "wnenwneeseneeswswseen")
  end,
  east_3 = function()
    light(3, 3, "n")
    light(7, 4, "e")
    stroke(2, 5, "seneeesennnwwssswnnwwnee")
  end,
  north_1 = function()
    dip(2, 4, "w")
    stroke(3, 4, "eeee")
    dip(2, 2, "w")
    stroke(4, 3, "sss")
    dip(2, 6, "w")
    stroke(3, 5, "eeenn")
  end,
  north_2 = function()
    dip(7, 7, "e")
    stroke(2, 3, "eeeee")
    dip(2, 2, "w")
    stroke(3, 6, "nnneeesss")
    dip(2, 7, "w")
    stroke(2, 5, "eeeee")
  end,
  north_3 = function()
    dip(2, 7, "w")
    stroke(3, 4, "sseeenn")
    dip(7, 2, "e")
    stroke(5, 3, "eesswwnn")
    dip(2, 2, "w")
    stroke(2, 3, "eesswwnn")
    dip(7, 7, "e")
    stroke(3, 4, "eee")
  end,
  last_floor = function()
    read_dialogue()
    stroke(3, 4, "seneesess")
  end,
}

---Hears what Wren has to say of a floor that is new to her.
function ruin.hear_rule()
  if not scene.puzzle.rule then return end
  wait_for(function() return scene:flag("knows_rule") end)
  if game.dialogue then read_dialogue() end
end

---Clears a room of monsters and paints its floor.
---@param name string of its scene
function ruin.solve(name)
  ruin.hear_rule()
  brush.fight()
  ruin.answers[name]()
  expect(scene:solved(), name .. " is solved")
end

local function fetch_float()
  local float = world.find("float")
  if float then walk_to(float) end
end

local function take_pigment(pigment)
  wait_for(function() return game.blackboard.pigment == pigment end)
  read_dialogue()
end

---From the steps to the rotunda, for the first time.
function ruin.first_floor()
  wait(0.3)
  ruin.solve("steps")
  wait(2)
  ruin.go("north")
  ruin.solve("first_floor")
  ruin.go("north")
end

---Wins ochre, and picks up a float.
function ruin.west()
  ruin.go("west")
  ruin.solve("west_1")
  ruin.go("west")
  ruin.solve("west_2")
  fetch_float()
  ruin.go("north")
  ruin.solve("west_3")
  take_pigment("ochre")
  ruin.go("stairs")
end

---Wins madder, and picks up a float.
function ruin.east()
  ruin.go("east")
  ruin.solve("east_1")
  ruin.go("east")
  ruin.solve("east_2")
  fetch_float()
  ruin.go("north")
  ruin.solve("east_3")
  take_pigment("madder")
  ruin.go("stairs")
end

---Paints the three floors, and walks back through them.
function ruin.north()
  for floor = 1, 3 do
    ruin.go("north")
    ruin.solve("north_" .. floor)
  end
  for _ = 1, 3 do ruin.go("south") end
end

---Goes down, picks up the float, and stays there, in reach of the blob's mother.
function ruin.cistern()
  ruin.go("down")
  if not world.find("float") then return end
  light(2, 4, "w")
  light(3, 4, "e")
  light(8, 6, "s")
  wait(1.5)
  fetch_float()
end

function ruin.leave_cistern() ruin.go("stairs") end

---Rests at the room's font.
function ruin.save()
  walk_to(world.find("font").position + vec(0, 14))
  press("up", 8)
  press("confirm")
  read_dialogue()
  wait_ticks(2)
end

---From the rotunda to the shore.
function ruin.go_home() ruin.go("home") end

---From the steps to the rotunda, through doors that are open.
function ruin.come_back()
  ruin.go("north")
  ruin.go("north")
end

---From the rotunda, past the Pentimento and the last floor, until the ending's scene begins.
function ruin.boss()
  for _ = 1, 5 do ruin.go("north") end
  duel.win()
  ruin.go("north")
  wait(0.5)
  ruin.solve("last_floor")
  wait_for("scene_started")
end

return ruin
