-- What prefabs and rules can say about the frame. scripts/frame*.lua do the work.
local frame = require("scripts.frame")
local picture = require("scripts.frame_picture")
local wrap = require("scripts.frame_wrap")

define.event { name = "framed", help = "Ida has called up the frame." }
define.event { name = "unframed", help = "The frame has ended." }
define.event { name = "wrapped", help = "It has gone out by the edge that the detail names." }

define.component {
  name = "viewfinder",
  help = "Lets the player call up the frame, slide it and resize it.",
  needs = { "wraps", "platformer" },
  fields = {
    { name = "size", type = "vector", default = frame.SIZE, help = "Of a new frame." },
    { name = "offset", type = "vector", default = frame.OFFSET,
      help = "From her feet to the middle of a new frame." },
    { name = "mode", type = "choice", choices = { "off", "on", "slide", "resize" }, state = true },
    { name = "min", type = "vector", state = true, help = "The frame's top left." },
    { name = "max", type = "vector", state = true, help = "The frame's bottom right." },
    { name = "spent", type = "bool", state = true,
      help = "She has not stood on the ground since the last frame ended." },
    { name = "asked", type = "bool", state = true, help = "A press is still to be answered." },
    { name = "shown", type = "number", range = { 0, 1 }, state = true,
      help = "How far its picture has faded in." },
  },
}

define.component {
  name = "wraps",
  help = "While its middle is in the frame, it leaves by one edge and comes in at the opposite.",
  needs = { "body" },
  fields = {
    { name = "start", type = "vector", state = true, help = "Where its move in the frame began." },
  },
}

define.action {
  name = "drop_frame",
  help = "Ends self's frame, as if the button had been let go.",
  run = function(ida) frame.drop(ida) end,
}

-- Bodies have just moved, and no trigger has noticed yet.
define.system {
  name = "cross_edges",
  each = "viewfinder",
  phase = "move",
  step = function(ida)
    if ida.viewfinder.mode == "off" then return end
    for thing in world.each("wraps", "fence") do wrap.cross(ida.viewfinder, thing) end
  end,
}

-- All else in the tick has happened: answer the buttons, and build the walls for the next move.
define.system {
  name = "hold_frame",
  each = "viewfinder",
  phase = "camera",
  step = function(ida)
    frame.control(ida)
    if ida.viewfinder.mode ~= "off" then
      for thing in world.each("wraps") do wrap.enclose(ida.viewfinder, thing) end
    end
    picture.draw(ida)
  end,
}
