-- How the frame looks. Nothing here changes what happens.
local wrap = require("scripts.frame_wrap")

local picture = {}

local DEPTH = 55 -- over the world, under prompts and the HUD
local NIGHT = "#0d0a1c"
local COLORS = { off = "#fff6e0", on = "#fff6e0", slide = "#7fe3ff", resize = "#ffc857" }
local FADE = 1 / 8 -- of the picture, each tick
local ARM = 9 -- the length of a corner's arms
local REACH = 24 -- no sprite reaches farther than this beyond its body
local RIM = 4 -- of the screen: room for a corner, which is drawn outside its edge

local function paint(color, alpha)
  return { color = ("%s%02x"):format(color, math.floor(255 * alpha)), depth = DEPTH + 1 }
end

---Fills a strip beside an edge: `from` and `to` along it, `near` and `far` outward from it.
local function strip(frame, edge, from, to, near, far, options)
  local line = frame[edge.side][edge.axis]
  local at, thick = math.min(line + edge.out * near, line + edge.out * far), far - near
  if edge.axis == "x" then draw.rectangle({ at, from }, { thick, to - from }, options)
  else draw.rectangle({ from, at }, { to - from, thick }, options) end
end

---Where the frame is drawn. An edge at the screen's rim is brought in far enough to be seen.
local function outline_of(frame)
  local corner, size = world.view()
  local outline = { min = frame.min:copy(), max = frame.max:copy(), mode = frame.mode }
  if frame.mode == "off" then return outline end -- the camera moves again
  for _, axis in ipairs({ "x", "y" }) do
    outline.min[axis] = math.max(frame.min[axis], math.ceil(corner[axis]) + RIM)
    outline.max[axis] = math.min(frame.max[axis], math.floor(corner[axis] + size[axis]) - RIM)
  end
  return outline
end

---An edge is dotted where it is open, and solid across from whatever she would come in on. So she
---gets through wherever none of her touches the solid part.
local function draw_edge(ida, outline, edge, color)
  local first, last = wrap.ends(outline, edge)
  local line, dots = outline[edge.side][edge.axis] + math.min(edge.out, 0), paint(color, 0.7)
  dots.dash, dots.gap = 1, 2
  draw.line(wrap.on_line(edge, line, first), wrap.on_line(edge, line, last - 1), dots)
  for _, wall in ipairs(wrap.walls(ida.viewfinder, ida.body.size, edge, first, last)) do
    strip(outline, edge, wall.from, wall.to, 0, 2, paint(color, 1))
  end
end

---Half of each of an edge's two corners, `gap` outside it.
local function draw_corners(frame, edge, gap, options)
  local first, last = wrap.ends(frame, edge)
  local arm = math.min(ARM, (last - first) // 2)
  strip(frame, edge, first - gap - 1, first - gap + arm, gap, gap + 1, options)
  strip(frame, edge, last + gap - arm, last + gap + 1, gap, gap + 1, options)
end

---Move mode has an arrow at each edge. Edit mode has a handle there, and a grid of thirds.
local function draw_mode(frame, edge, options)
  local first, last = wrap.ends(frame, edge)
  local middle = (first + last) // 2
  if frame.mode == "slide" then
    local gap = 5 + world.tick() // 15 % 2
    for row = 0, 3 do
      strip(frame, edge, middle - 4 + row, middle + 4 - row, gap + row, gap + row + 1, options)
    end
  elseif frame.mode == "resize" then
    strip(frame, edge, middle - 3, middle + 3, 3, 7, options)
    local third = (frame.max[edge.axis] - frame.min[edge.axis]) // 3
    strip(frame, edge, first, last, -third - 1, -third, paint(COLORS.resize, 0.3))
  end
end

---Clips a body at its open edges, and draws what is cut off at the opposite ones. A box stays
---cut when Ida steps into its other half, as she does whenever she has pushed it round.
local function draw_crossing(frame, thing)
  local shown, jump = { min = frame.min:copy(), max = frame.max:copy() }, vec(0, 0)
  local whole = { corner = frame.min, size = frame.max - frame.min }
  for _, edge in ipairs(wrap.EDGES) do
    local _, middle = wrap.overhang(frame, thing, edge)
    if wrap.is_walled(frame, thing, edge) then
      shown[edge.side] = shown[edge.side] + wrap.across(edge, edge.out * REACH)
    elseif -middle < math.min(REACH, whole.size[edge.axis] / 2) then
      jump[edge.axis] = -edge.out * whole.size[edge.axis]
    end
  end
  local mask = thing.clip_mask or thing:add("clip_mask")
  mask.corner, mask.size = shown.min, shown.max - shown.min
  if jump.x ~= 0 then draw.entity(thing, { offset = { jump.x, 0 }, clip = whole }) end
  if jump.y ~= 0 then draw.entity(thing, { offset = { 0, jump.y }, clip = whole }) end
  if jump.x * jump.y ~= 0 then draw.entity(thing, { offset = { jump.x, jump.y }, clip = whole }) end
end

---@param ida Entity
function picture.draw(ida)
  local frame = ida.viewfinder
  if not frame then return end
  local is_up = frame.mode ~= "off"
  frame.shown = math.max(0, math.min(1, frame.shown + (is_up and FADE or -FADE)))
  if frame.shown == 0 then return end

  local hidden = (1 - frame.shown) ^ 2
  local outline = outline_of(frame)
  local color, size, alpha = COLORS[frame.mode], outline.max - outline.min, 1 - hidden
  draw.dim(outline.min, size, { color = paint(NIGHT, 0.62 * alpha).color, depth = DEPTH })
  for _, edge in ipairs(wrap.EDGES) do
    draw_corners(outline, edge, 3 + math.floor(12 * hidden), paint(color, alpha))
  end
  if not is_up then return end

  if hidden > 0 then draw.rectangle(outline.min, size, paint(color, 0.35 * hidden)) end -- a flash
  for _, edge in ipairs(wrap.EDGES) do
    draw_edge(ida, outline, edge, color)
    draw_mode(outline, edge, paint(color, 1))
  end
  for thing in world.each("wraps") do
    if thing.fence then draw_crossing(frame, thing) else thing:remove("clip_mask") end
  end
end

return picture
