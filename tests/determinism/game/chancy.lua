-- Leans on all that differs between builds of plain Lua, and feeds the result to the hash.
local chancy = {}

local function digest(place)
  local marks, order, holes = {}, {}, { 1, nil, 3, nil, 5, nil }
  for i = 1, 12 do marks[{ i }] = math.random(4) end
  for key, mark in pairs(marks) do order[#order + 1] = { key[1], mark } end
  table.sort(order, function(a, b) return a[2] < b[2] end)
  local sum = #holes + select(2, pcall(error, 7))
  for i, entry in ipairs(order) do sum = sum + math.sin(place.x * i) * entry[1] ^ 1.37 end
  return ("%.17g %s"):format(sum + math.atan(place.y, 3), math.exp(math.log(1 + math.random())))
end

function chancy:start()
  while true do
    wait(0.4)
    game.blackboard.digest = digest(self.entity.position)
    game:count("digests")
  end
end

return chancy
