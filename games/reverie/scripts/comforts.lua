-- The comforts in comforts/: what Edie has of them, and what they do for her.
local comforts = {}

---The fields of its file (types/comforts.lua), and its key.
---@class Comfort
---@field key string The file's name, without its folder or ending.
---@field [string] any

---@return Comfort[] all In the shop's order.
function comforts.all()
  local all = {}
  for index, file in ipairs(assets.list("comfort")) do
    all[index] = assets.read(file)
    all[index].key = file:match("([^/]+)%.comfort%.json$")
  end
  table.sort(all, function(a, b) return a.order < b.order end)
  return all
end

---@param key string
---@return Comfort
function comforts.find(key)
  for _, comfort in ipairs(comforts.all()) do
    if comfort.key == key then return comfort end
  end
  error(("there is no comfort %s"):format(key))
end

---@param comfort Comfort
---@return integer rank 0 if she has not bought it.
function comforts.rank(comfort)
  return math.min(game.blackboard["comfort." .. comfort.key] or 0, #comfort.costs)
end

---@param comfort Comfort
---@return integer? cost Of the next rank, if there is one.
function comforts.cost(comfort)
  return comfort.costs[comforts.rank(comfort) + 1]
end

---@param comfort Comfort
---@return boolean bought
function comforts.buy(comfort)
  local cost, profile = comforts.cost(comfort), game.blackboard
  if not cost or cost > profile.sand then return false end
  profile.sand = profile.sand - cost
  profile["comfort." .. comfort.key] = comforts.rank(comfort) + 1
  return true
end

-- Both the words and the effect come from here, so they cannot disagree.
local function modifier(comfort, rank)
  return { add = comfort.add * rank, percent = comfort.percent * rank, name = "comfort" }
end

---What it gives at a rank, such as "+20%".
---@param comfort Comfort
---@param rank integer
---@return string
function comforts.describe(comfort, rank)
  local given, parts = modifier(comfort, rank), {}
  if given.add ~= 0 then parts[#parts + 1] = ("%+g"):format(given.add) end
  if given.percent ~= 0 then parts[#parts + 1] = ("%+g%%"):format(given.percent) end
  return table.concat(parts, " ")
end

---Gives her all that she has bought, as a dream begins.
---@param edie Entity
function comforts.apply(edie)
  local missing = edie.health.max - edie.health.current
  for _, comfort in ipairs(comforts.all()) do
    local rank = comforts.rank(comfort)
    if rank > 0 then edie:modify(comfort.stat, modifier(comfort, rank)) end
  end
  edie.health.current = edie.health.max - missing
end

return comforts
