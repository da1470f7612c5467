---Shows a line of the story, and waits until it has faded.
---@param line string A text's key.
return function(line)
  local shown = world.spawn("ui/caption.prefab.json", vec(0, 0), { line = line })
  wait_for(function() return not shown.alive end)
end
