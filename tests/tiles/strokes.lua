local strokes = {}

function strokes.start()
  world.link_tiles(14, 4, 18, 4, "s", "paint")
  world.link_tiles(16, 1, 16, 7, "s", "paint")
  world.link_tiles(16, 2, 19, 0, "s", "paint")
  world.link_tiles(16, 6, 12, 5, "s", "paint")
end

return strokes
