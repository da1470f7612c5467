-- What the buttons do to the frame: call it up, slide it, resize it and let it go.
local wrap = require("scripts.frame_wrap")

local frame = {}

-- A viewfinder's `size` and `offset`, unless its prefab gives others.
frame.SIZE, frame.OFFSET = { 90, 72 }, { 0, -18 }

local RATCHET = 6 -- ticks between the clicks of a frame that moves
local EASE = 2 -- pixels a tick, by which an edge that has become a wall puts Ida back

local function play(ida, sound)
  ida:play_sound("sounds/frame/" .. sound .. ".synth.json")
end

local function freeze_camera(frozen)
  for _, camera in world.each("camera") do camera.frozen = frozen end
end

---The whole pixels that the camera shows.
---@return Area
local function screen()
  local corner, size = world.view()
  return {
    min = vec(math.ceil(corner.x), math.ceil(corner.y)),
    max = vec(math.floor(corner.x + size.x), math.floor(corner.y + size.y)),
  }
end

---The bottom edge is a floor, but it is not the ground.
local function is_on_ground(ida)
  return ida.body.grounded and ida.body.material ~= "frame"
end

---Puts a new frame around her, moved aside as far as it must be to stay on the screen.
local function call_up(ida)
  local finder, view = ida.viewfinder, screen()
  for _, axis in ipairs({ "x", "y" }) do
    local size = math.min(finder.size[axis], view.max[axis] - view.min[axis])
    local wanted = math.floor(ida.position[axis] + finder.offset[axis] - size / 2 + 0.5)
    finder.min[axis] = math.max(view.min[axis], math.min(wanted, view.max[axis] - size))
    finder.max[axis] = finder.min[axis] + size
  end
  if not wrap.holds(finder, ida) then return end -- she is off the screen
  finder.mode, finder.asked, finder.shown = "on", false, 0
  freeze_camera(true)
  play(ida, "on")
  ida:send("framed")
end

---Ends the frame. A body that was crossing stays on the side where its middle is.
---@param ida Entity
function frame.drop(ida)
  local finder = ida.viewfinder
  if not finder or finder.mode == "off" then return end
  finder.mode, finder.spent = "off", true
  ida.platformer.listens = true
  for thing in world.each("wraps") do
    thing:remove("fence")
    thing:remove("clip_mask")
  end
  freeze_camera(false)
  play(ida, "off")
  ida:send("unframed")
end

---Whether the frame may become `new`: on the screen, as large as she is, and with her middle in it.
---The rest of her may reach over an edge only if there is room for her at the opposite one.
---@param ida Entity
---@param new Area
---@return boolean
local function allows(ida, new)
  local view, size = screen(), new.max - new.min
  if size.x < ida.body.size.x or size.y < ida.body.size.y then return false end
  for _, edge in ipairs(wrap.EDGES) do
    if edge.out * (new[edge.side][edge.axis] - view[edge.side][edge.axis]) > 0 then return false end
    if wrap.overhang(new, ida, edge) > 0 and not wrap.is_open(new, ida, edge) then return false end
  end
  return wrap.holds(new, ida)
end

---Moves the frame's two corners, if that is allowed.
local function adjust(ida, min_by, max_by)
  local finder = ida.viewfinder
  local new = { min = finder.min + min_by, max = finder.max + max_by }
  if not allows(ida, new) then return false end
  finder.min, finder.max = new.min, new.max
  return true
end

local TOWARD = { left = "left", right = "right", top = "up", bottom = "down" }

---A pixel a tick toward each direction that is held.
local function slide(ida)
  local moved = false
  for _, edge in ipairs(wrap.EDGES) do
    local by = wrap.across(edge, edge.out)
    if input.held(TOWARD[edge.name]) and adjust(ida, by, by) then moved = true end
  end
  return moved
end

local GROWS, SHRINKS = { x = "right", y = "up" }, { x = "left", y = "down" }

---Each edge goes out or in by a pixel a tick, and stops by itself at the screen or at her.
local function resize(ida)
  local moved, still = false, vec(0, 0)
  for _, edge in ipairs(wrap.EDGES) do
    local grows, shrinks = input.held(GROWS[edge.axis]), input.held(SHRINKS[edge.axis])
    if grows ~= shrinks and (grows or wrap.overhang(ida.viewfinder, ida, edge) <= -1) then
      local by = wrap.across(edge, grows and edge.out or -edge.out)
      if edge.side == "min" then moved = adjust(ida, by, still) or moved
      else moved = adjust(ida, still, by) or moved end
    end
  end
  return moved
end

local function wanted_mode(ida)
  if input.held("slide") and game.blackboard.can_slide and is_on_ground(ida) then return "slide" end
  if input.held("resize") and game.blackboard.can_resize then return "resize" end
  return "on"
end

---While the directions steer the frame, they do not steer her.
local function steer(ida)
  local finder, mode = ida.viewfinder, wanted_mode(ida)
  if mode ~= finder.mode and mode ~= "on" then play(ida, "mode") end
  finder.mode, ida.platformer.listens = mode, mode == "on"
  if mode == "on" then return end
  if ida.body.grounded then ida.body.velocity.x = 0 end
  local moved = (mode == "slide" and slide or resize)(ida)
  if moved and world.tick() % RATCHET == 0 then play(ida, "ratchet") end
end

---She may be partly over an edge when it becomes a wall, as when she comes down from a jump.
local function ease_in(ida)
  for _, edge in ipairs(wrap.EDGES) do
    local over = wrap.overhang(ida.viewfinder, ida, edge)
    if over > 0 and not wrap.is_open(ida.viewfinder, ida, edge) then
      ida:nudge({ by = wrap.across(edge, -edge.out * math.min(over, EASE)) })
    end
  end
end

---Answers the buttons. A frame is spent until she next stands on the ground, or she could climb
---the sky by one after another.
---@param ida Entity
function frame.control(ida)
  local finder, held = ida.viewfinder, input.held("frame") and game.blackboard.can_frame
  if finder.mode == "off" then
    finder.spent = finder.spent and not is_on_ground(ida)
    finder.asked = held and (finder.asked or input.pressed("frame")) or false
    if finder.asked and not finder.spent then call_up(ida)
    elseif finder.asked and input.pressed("frame") then play(ida, "refuse") end
  elseif held and wrap.holds(finder, ida) then
    ease_in(ida)
    steer(ida)
  else
    frame.drop(ida) -- she has let go, or been teleported or rammed out of it
  end
end

return frame
