-- Places for routes, counted in tiles from the room that a camera zone shows.
local rooms = {}

---Gives a function from a column of that room, which may lie outside it, to the x of its middle.
function rooms.columns(room)
  local zone = world.find(room .. "_view")
  local left = zone.position.x - zone.trigger.size.x / 2
  return function(column) return left + 18 * column + 9 end
end

---Stands until the camera has come to rest, since a frame cannot leave what it shows.
function rooms.settle()
  local corner
  repeat
    corner = world.view()
    wait_ticks(6)
  until world.view() == corner
end

---Waits until a moving platform has just come to rest at its start, or else at its other end.
function rooms.await(platform, at_start)
  local path = world.find(platform).waypoints
  wait_for(function()
    return path.pause_left > 30 and (path.travelled == vec(0, 0)) == at_start
  end, { limit = 900 })
end

return rooms
