-- The rule of the frame: a body whose middle goes out by one edge comes in at the opposite one, if
-- there is room for it there. If there is none, that edge is a wall, made by the body's `fence`.
local wrap = {}

---@class Corners
---@field min Vec The top left.
---@field max Vec The bottom right.

---@alias Area Corners|component.viewfinder

---@class Edge
---@field name string
---@field axis "x"|"y"
---@field out integer The way out along that axis: -1 or 1.
---@field side "min"|"max" The corner of an area that it goes through.
---@field opposite "min"|"max"

---In the order in which they are crossed, so a corner is two wraps: first along x, then along y.
---@type Edge[]
wrap.EDGES = {
  { name = "left", axis = "x", out = -1, side = "min", opposite = "max" },
  { name = "right", axis = "x", out = 1, side = "max", opposite = "min" },
  { name = "top", axis = "y", out = -1, side = "min", opposite = "max" },
  { name = "bottom", axis = "y", out = 1, side = "max", opposite = "min" },
}

local FAR = 1e9 -- where the fence of an open edge stands
local GRAIN = 3 -- the steps in which walls are found along an edge
local LONGEST_MOVE = 12 -- in a tick; what is farther out has been teleported

---A vector across an edge.
---@param edge Edge
---@param length number To the right, or down.
---@return Vec
function wrap.across(edge, length)
  return edge.axis == "x" and vec(length, 0) or vec(0, length)
end

---A place on a line that runs the way an edge does.
---@param edge Edge
---@param across number
---@param along number
---@return Vec
function wrap.on_line(edge, across, along)
  return edge.axis == "x" and vec(across, along) or vec(along, across)
end

---Where an edge begins and ends.
---@param frame Area
---@param edge Edge
---@return number first
---@return number last
function wrap.ends(frame, edge)
  local along = edge.axis == "x" and "y" or "x"
  return frame.min[along], frame.max[along]
end

---The stretches of an edge that lie across from a solid, which a body of this size would come in
---on. The game draws them, and so does the editor's preview.
---@param frame Area
---@param size Vec
---@param edge Edge
---@param first number
---@param last number
---@return { from: number, to: number }[]
function wrap.walls(frame, size, edge, first, last)
  local opposite, half = frame[edge.opposite][edge.axis], size[edge.axis] / 2
  local function is_free(from, to)
    return world.is_free(wrap.on_line(edge, opposite - half, from),
      wrap.on_line(edge, opposite + half, to))
  end

  local walls = {}
  if is_free(first, last) then return walls end
  for step = first // GRAIN * GRAIN, last - 1, GRAIN do
    local from, to, wall = math.max(step, first), math.min(step + GRAIN, last), walls[#walls]
    if not is_free(from, to) then
      if wall and wall.to == from then wall.to = to
      else walls[#walls + 1] = { from = from, to = to } end
    end
  end
  return walls
end

---How far a body reaches out over an edge; below 0 if it does not.
---@param frame Area
---@param thing Entity
---@param edge Edge
---@return number face Its outer side.
---@return number middle
function wrap.overhang(frame, thing, edge)
  local min, max = thing:corners()
  local low, high = min[edge.axis], max[edge.axis]
  local middle = edge.out * ((low + high) / 2 - frame[edge.side][edge.axis])
  return middle + (high - low) / 2, middle
end

---Whether a body's middle is in the frame.
---@param frame Area
---@param thing Entity
---@return boolean
function wrap.holds(frame, thing)
  local min, max = thing:corners()
  local x, y = (min.x + max.x) / 2, (min.y + max.y) / 2
  return x >= frame.min.x and x <= frame.max.x and y >= frame.min.y and y <= frame.max.y
end

---From where a body is to where it would come in: with its middle on the opposite edge.
local function way_round(frame, thing, edge)
  local min, max = thing:corners()
  return wrap.across(edge, frame[edge.opposite][edge.axis] - (min[edge.axis] + max[edge.axis]) / 2)
end

---Whether there is room for a body that far from where it is. Ida is no solid, yet she takes room.
local function fits(thing, way)
  local min, max = thing:corners()
  return world.is_free(min + way, max + way, { ignored = thing })
    and not world.overlap_box(min + way, max + way, { mask = "bodies", ignored = thing })[1]
end

---Whether a body could wrap through an edge, from where it now is along that edge.
---@param frame Area
---@param thing Entity
---@param edge Edge
---@return boolean
function wrap.is_open(frame, thing, edge)
  return fits(thing, way_round(frame, thing, edge))
end

---Before a move: walls a body in at the edges that are blocked for it. One outside is left alone.
---@param frame Area
---@param thing Entity
function wrap.enclose(frame, thing)
  if not wrap.holds(frame, thing) then return thing:remove("fence") end
  thing.wraps.start = thing.position
  local fence = thing.fence or thing:add("fence", { material = "frame" })
  for _, edge in ipairs(wrap.EDGES) do
    local open = wrap.is_open(frame, thing, edge)
    fence[edge.side][edge.axis] = open and edge.out * FAR or frame[edge.side][edge.axis]
  end
end

---Whether `enclose` has made a wall of this edge because of a solid, and not only of Ida.
---@param frame Area
---@param thing Entity
---@param edge Edge
---@return boolean
function wrap.is_walled(frame, thing, edge)
  if math.abs(thing.fence[edge.side][edge.axis]) >= FAR then return false end
  local way, min, max = way_round(frame, thing, edge), thing:corners()
  return not world.is_free(min + way, max + way, { ignored = thing })
end

---Wraps a body as of when it had `rest` of its move to go, if there is room. It arrives on the very
---spot that was tested, and makes the rest of its move from there.
local function go_round(frame, thing, edge, rest)
  local way = wrap.across(edge, frame[edge.opposite][edge.axis] - frame[edge.side][edge.axis])
  if not fits(thing, way - rest) then return false end
  thing:shift({ by = way })
  thing.position = thing.position - rest
  thing:nudge({ by = rest })
  -- Ground that she met just outside the bottom edge is not there to jump from at the top.
  if edge.name == "bottom" then thing.body.grounded = false end
  thing:send("wrapped", { detail = edge.name })
  return true
end

---After a move: takes a body round, at the speed that it has. The room is tested once more, since
---the body or a door may have moved; with none, it is put back on the edge.
---@param frame Area
---@param thing Entity
function wrap.cross(frame, thing)
  for _, edge in ipairs(wrap.EDGES) do
    local _, past = wrap.overhang(frame, thing, edge)
    if past > 0 and past <= LONGEST_MOVE then
      local rest = wrap.across(edge, edge.out * past)
      -- A body moves along x first, so it passed a side at the height where it began.
      local fall = vec(0, thing.position.y - thing.wraps.start.y)
      local wrapped = go_round(frame, thing, edge, rest)
        or edge.axis == "x" and go_round(frame, thing, edge, rest + fall)
      if not wrapped and fits(thing, -rest) then thing.position = thing.position - rest end
    end
  end
end

return wrap
