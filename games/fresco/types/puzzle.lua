-- A room's puzzle is data on its scene. scripts/judge.lua judges it, and scripts/room.lua answers.
define.event { name = "solved", help = "The scene's floor has just been painted right." }
define.event { name = "faulted", help = "A stroke was a mistake." }

define.component {
  name = "puzzle",
  help = "On a scene: what its canvas must show. Once that is so, the floor is dry.",
  fields = {
    { name = "kind", type = "choice", choices = { "copy", "stroke", "layers", "free" },
      help = "The picture's lines; one line over every cell; the picture in its coats; any line." },
    { name = "picture", type = "record", list = true,
      help = "Its coats, from the lowest up. A mural shows them; to a stroke they are an example.",
      fields = {
        { name = "pigment", type = "choice", choices = { "chalk", "ochre", "madder" } },
        { name = "rows", type = "text", list = true, required = true,
          help = "Drawn with ╵╶╷╴│─└┌┐┘├┬┤┴┼, as a layer's links are." },
      } },
    { name = "rule", type = "text", help = "What the painter says when she first sees the floor." },
    { name = "hint", type = "text", help = "What she says after every third mistake." },
  },
}

define.condition {
  name = "solved",
  help = "The scene's puzzle has been solved, now or on an earlier visit.",
  holds = function() return scene.paintable.dry end,
}

define.action {
  name = "drain",
  help = "Empties the layer called water, cell by cell.",
  run = function()
    for _, cell in ipairs(require("scripts.paint").cells()) do
      if world.tile(cell.column, cell.row, "water") then
        world.set_tile(cell.column, cell.row, nil, "water")
        world.spawn("prefabs/ruin/gurgle.prefab.json", world.cell_middle(cell.column, cell.row))
        wait(0.07)
      end
    end
  end,
}
