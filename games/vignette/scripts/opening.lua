local caption = require("scripts.caption")

local opening = {}

function opening.start()
  local ida = world.find("ida")
  cutscene(function()
    caption("opening.1")
    ida:animate("camera")
    caption("opening.2")
    ida:animate("idle")
    caption("opening.3")
    scene:fade("out", { seconds = 0.8, color = "#fbf1dc" })
    game:go_to_scene({ scene = "scenes/harbour.scene.json" })
  end)
end

return opening
