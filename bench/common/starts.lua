-- The rows of starts.txt, each a list of numbers.

---@type number[][]
local starts = {}
for line in io.lines("starts.txt") do
  local row = {}
  for word in line:gmatch("%S+") do
    row[#row + 1] = tonumber(word)
  end
  starts[#starts + 1] = row
end
return starts
