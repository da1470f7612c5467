-- Modules that a workload does not use are off, as LÖVE's manual advises.

---@param settings table
function love.conf(settings)
  settings.window.width, settings.window.height, settings.window.vsync = 640, 360, 0
  settings.modules.audio, settings.modules.sound, settings.modules.video = false, false, false
end
