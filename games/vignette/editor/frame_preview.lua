-- In the editor, X shows the frame that Ida would call up at the cursor, and a click leaves it
-- there to be moved and resized. It changes no file.
local frame = require("scripts.frame")
local wrap = require("scripts.frame_wrap")

local IDA = "prefabs/ida.prefab.json"
local TOOL = "Preview the frame"
local OPEN, WALL, DIM, HANDLE = "#fff6e0", "#ff4d5a", "#0d0a1c66", "#ffc857"
local FAR = 20000
local SNAP = 9 -- how near the ground must be to the cursor for her to stand on it

---@type table<string, Corners> The frame that has been left in each scene.
local left_in = {}
local is_aiming = false -- the tool has drawn since the overlay last did

---One of Ida's vectors, as her prefab has it now.
---@param field string
---@param usual number[]
---@return Vec
local function of_ida(field, usual)
  local value = editor.get("/components/" .. field, IDA)
  if type(value) ~= "table" or not tonumber(value[1]) or not tonumber(value[2]) then
    value = usual
  end
  return vec(value[1], value[2])
end

local function body_size() return of_ida("body/size", { 10, 24 }) end

---@param cursor Vec
---@return Vec
local function feet_near(cursor)
  local ground = world.cast_ray(cursor - vec(0, SNAP), vec(0, 2 * SNAP))
  local feet = ground and ground.share > 0 and ground.position or cursor
  return vec(math.floor(feet.x + 0.5), math.floor(feet.y + 0.5))
end

---@param feet Vec
---@return Corners
local function called_up_at(feet)
  local size = of_ida("viewfinder/size", frame.SIZE)
  local min = feet + of_ida("viewfinder/offset", frame.OFFSET) - size / 2
  min = vec(math.floor(min.x + 0.5), math.floor(min.y + 0.5))
  return { min = min, max = min + size }
end

---@param view editor.View
---@param area Corners
local function draw(view, area)
  local min, max = area.min, area.max
  view.fill(min - vec(FAR, FAR), vec(max.x + FAR, min.y), DIM)
  view.fill(vec(min.x - FAR, max.y), max + vec(FAR, FAR), DIM)
  view.fill(min - vec(FAR, 0), vec(min.x, max.y), DIM)
  view.fill(vec(max.x, min.y), max + vec(FAR, 0), DIM)
  view.box(min, max, OPEN)
  for _, edge in ipairs(wrap.EDGES) do
    local line = area[edge.side][edge.axis]
    for _, wall in ipairs(wrap.walls(area, body_size(), edge, wrap.ends(area, edge))) do
      view.line(wrap.on_line(edge, line, wall.from), wrap.on_line(edge, line, wall.to), WALL, 4)
    end
  end
end

---As in the game, it is never smaller than she is.
---@param view editor.View
---@param area Corners
local function offer_handles(view, area)
  local size = area.max - area.min
  local half = vec(size.x // 2, size.y // 2)
  local middle = area.min + half
  local to = view.handle("frame middle", middle, nil, HANDLE)
  if to then area.min, area.max = to - half, to - half + size end
  for _, edge in ipairs(wrap.EDGES) do
    local axis, at = edge.axis, middle:copy()
    at[axis] = area[edge.side][axis]
    to = view.handle("frame " .. edge.name, at, axis, HANDLE)
    if to then
      local opposite = area[edge.opposite][axis]
      local length = math.max(edge.out * (to[axis] - opposite), math.ceil(body_size()[axis]))
      area[edge.side][axis] = opposite + edge.out * length
    end
  end
end

editor.tool {
  name = TOOL,
  help = "Shows the frame that Ida would call up here. A click leaves it, to be moved and resized.",
  shortcut = "X",
  icon = "▣",
  view = "2d",
  use = function(view)
    if not view.cursor then return end
    local feet, size = feet_near(view.cursor), body_size()
    local area = called_up_at(feet)
    is_aiming = true
    draw(view, area)
    view.box(feet - vec(size.x / 2, size.y), feet + vec(size.x / 2, 0), HANDLE)
    if view.released then
      left_in[editor.file()] = area
      editor.use_tool()
    end
  end,
}

editor.overlay {
  name = "Frame",
  view = "2d",
  draw = function(view)
    local area = left_in[editor.file()]
    if area and not is_aiming then
      draw(view, area)
      offer_handles(view, area)
    end
    is_aiming = false
  end,
}

---@param area Corners
---@param edge Edge
---@return string
local function describe(area, edge)
  local first, last = wrap.ends(area, edge)
  local blocked = 0
  for _, wall in ipairs(wrap.walls(area, body_size(), edge, first, last)) do
    blocked = blocked + wall.to - wall.from
  end
  if blocked == 0 then return "open" end
  return blocked == last - first and "blocked" or ("%g of %g blocked"):format(blocked, last - first)
end

editor.panel {
  name = "Frame",
  help = "The frame's preview, and how much of each edge is blocked.",
  view = "2d",
  draw = function(ui)
    local area = left_in[editor.file()]
    if ui.button("Place", "Shows the frame at the cursor (X).") then editor.use_tool(TOOL) end
    if not area then
      return ui.label("Red stretches of an edge are walls: there is no room on the other side.")
    end
    ui.same_line()
    if ui.button("Hide", "Takes the preview away.") then left_in[editor.file()] = nil end
    for _, side in ipairs({ { "Width", "x" }, { "Height", "y" } }) do
      local axis = side[2]
      area.max[axis] = area.min[axis] + ui.number(side[1], area.max[axis] - area.min[axis], {
        min = math.ceil(body_size()[axis]), max = 640, whole = true, unit = "px",
        help = "Of this preview only.",
      })
    end
    for _, edge in ipairs(wrap.EDGES) do ui.label(edge.name .. ": " .. describe(area, edge)) end
  end,
}
