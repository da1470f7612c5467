-- What scenes and prefabs can say about paint. scripts/paint.lua does the work.
local paint = require("scripts.paint")

local PIGMENTS = { "none", "chalk", "ochre", "madder" }

define.event { name = "set_down", help = "The painter has begun a stroke." }
define.event { name = "painted", help = "The brush has changed the floor, with this pigment." }
define.event { name = "lifted", help = "The painter has ended a stroke." }
define.event { name = "washed", help = "The scene's floor is as it was at first." }
define.event { name = "coated", help = "A swing has painted it, with this pigment." }

define.component {
  name = "paintable",
  help = "On a scene: the painter can trail her brush over its floor.",
  fields = {
    { name = "coats", type = "text", list = true, required = true,
      help = "The layers that hold paint, from the lowest up." },
    { name = "only_on", type = "text",
      help = "The tiles of the first layer that take paint; else all do." },
    { name = "rubs_out", type = "bool", default = true,
      help = "Going along a stroke of the top coat takes it off again." },
    { name = "dry", type = "bool", help = "The floor can no longer be changed." },
  },
}

local function show_coat(thing)
  local pigment = thing.coat.pigment
  if pigment == "none" then return end
  thing:set_overlay({
    slot = "coat", prefab = "prefabs/coat.prefab.json", clip = "coat_" .. pigment, masked = true,
  })
end

define.component {
  name = "coat",
  help = "A swing of the brush paints it, and it shows that.",
  needs = { "hurtbox" },
  fields = { { name = "pigment", type = "choice", choices = PIGMENTS, help = "Its last coat." } },
  start = function(thing)
    show_coat(thing)
    thing:on("struck", function(event)
      if not paint.tiles[event.detail] then return end
      thing.coat.pigment = event.detail
      show_coat(thing)
      thing:burst({ count = 8, sheet = "art/splashes.pixels.json", clip = "drop_" .. event.detail,
        offset = { 0, -8 }, gravity = { 0, 240 }, life = 0.4, end_color = "#fff", depth = 2 })
      thing:play_sound("sounds/ruin/splat.synth.json", { pitch_variation = 3 })
      thing:send("coated", { detail = event.detail })
    end)
  end,
}

define.action {
  name = "wash_floor",
  help = "Puts every coat back as the scene's file has it.",
  run = function()
    for _, layer in ipairs(scene.paintable.coats) do world.reset_tiles(layer) end
    scene:send("washed")
  end,
}

define.action {
  name = "smear",
  help = "Wipes the paint off the cell that self's body is in.",
  run = function(self)
    if paint.wipe(paint.cell_under(self)) then
      self:play_sound("sounds/ruin/rub.synth.json", { pitch = 0.6 })
    end
  end,
}
