-- What outlasts a dream. The values are on the game's blackboard, and game.json lists them.
local profile = {}

---Adds the last run to the sand and the records, once. A run's results are in the profile too, so
---one that was left by the pause screen or by closing the window is paid for at the title.
---@return boolean record Whether she slept longer than in any night before.
function profile.bank()
  local values = game.blackboard
  if not values.run_unbanked then return false end
  local record = values.nights > 0 and values.run_wave > values.best_wave
  values.run_unbanked = false
  values.sand = values.sand + values.run_sand
  values.nights = values.nights + 1
  values.best_wave = math.max(values.best_wave, values.run_wave)
  if values.run_won then values.mornings = values.mornings + 1 end
  return record
end

---@param wave integer
---@param won? boolean
---@return string text The key of that hour's name.
function profile.hour(wave, won)
  return won and "results.dawn" or ("hours.%d"):format(math.max(wave, 1))
end

return profile
