-- One walk on a floor that is seen from above: along a path, from corner to corner.
local TICKS_BETWEEN_PLANS = 15
local corners, age, reaches = {}, 0, true
local closes_in = false -- a path toward a solid ends in the middle of a cell, short of it

---@param walk Walk
---@return number? left how far there is still to go
return function(walk)
  local here = walk.who.position:copy()
  if (walk.goal - here):length() <= walk.within then return nil end
  while #corners > 1 and (corners[1] - here):length() <= 1.5 do table.remove(corners, 1) end
  if age % TICKS_BETWEEN_PLANS == 0 then
    corners, reaches = walk.who:path_to(walk.goal)
    walk.trouble = not reaches and " and finds no way" or nil
  end
  age = age + 1
  closes_in = not reaches and (closes_in or ((corners[#corners] or here) - here):length() <= 1.5)
  if closes_in then corners = { walk.goal } end

  -- The longer axis is pushed fully, for games that only ask what is held.
  local way = (corners[1] or here) - here
  way = way / math.max(math.abs(way.x), math.abs(way.y), 2)
  walk.push("left", -way.x)
  walk.push("right", way.x)
  walk.push("up", -way.y)
  walk.push("down", way.y)

  local left, last = 0, here
  for _, corner in ipairs(corners) do left, last = left + (corner - last):length(), corner end
  return left + (walk.goal - last):length()
end
