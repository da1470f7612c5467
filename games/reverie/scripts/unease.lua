-- The quilt's script. Unease is a depth from 0 to 1 in each of its patches, which drifts and grows
-- through the night. It colours the quilt, and decides how strong a worry is born.
local unease = {}

local RENEWAL = 0.125 -- seconds between two workings of the field
local NIGHT = 660 -- seconds in which it grows from EARLY to LATE
local EARLY, LATE = 0.2, 0.55 -- its mean depth
local CALM, CALM_KEPT = 0.1, 0.99 -- what a death takes off a patch, and what a renewal keeps of it
local LIFTING = 0.4 -- what it loses in each second of the dawn
local DEEP = 0.65 -- from here on, a worry is marked and gives double

---Three swells, along the columns, the rows and the diagonals. They come from the run's seed alone.
local function swells_of(seed)
  local state = seed
  local function between(least, most)
    state = (state * 1103515245 + 12345) % 2147483648
    return least + (most - least) * (state // 65536) / 32768
  end
  local swells = {}
  for index = 1, 3 do
    swells[index] = {
      step = between(0.35, 0.6),
      phase = between(0, 2 * math.pi),
      speed = between(0.04, 0.09) * (between(-1, 1) < 0 and -1 or 1),
      heights = {},
    }
  end
  return swells
end

local function renew(self)
  local size, depths, calm = self.size, self.depths, self.calm
  for _, swell in ipairs(self.swells) do
    for line = 0, 2 * size - 2 do
      swell.heights[line] = math.sin(swell.phase + swell.step * line + swell.speed * self.seconds)
    end
  end
  local across, along, aslant = self.swells[1].heights, self.swells[2].heights,
    self.swells[3].heights
  local mean = EARLY + (LATE - EARLY) * math.min(self.seconds / NIGHT, 1)
  if self.lifted then mean = mean - LIFTING * (self.seconds - self.lifted) end
  for row = 0, size - 1 do
    for column = 0, size - 1 do
      local patch = 1 + row * size + column
      local swell = 0.36 * across[column] * along[row] + 0.2 * aslant[column + row]
      local depth = mean + swell - calm[patch]
      depths[patch] = depth < 0 and 0 or depth > 1 and 1 or depth
      calm[patch] = calm[patch] * CALM_KEPT
    end
  end
  self.entity:set_floor_values(depths)
end

function unease:start()
  self.size, self.seconds = self.entity.grid_floor.columns, 0
  self.swells, self.depths, self.calm = swells_of(math.floor(game.blackboard.run_seed)), {}, {}
  for patch = 1, self.size * self.size do self.calm[patch] = 0 end
  while true do
    renew(self)
    wait(RENEWAL)
    self.seconds = self.seconds + RENEWAL
  end
end

---The depth of the patch under an entity or a place; 0 beyond the hem.
---@param place Entity|Vec
---@return number
function unease.at(place)
  local quilt = world.find("quilt")
  if not quilt then return 0 end
  local column, row = quilt:floor_cell_at(place)
  return column and quilt:floor_value(column, row) or 0
end

---Makes a newborn worry as strong as the unease under it, and shows that.
---@param worry Entity
function unease.imbue(worry)
  -- The Night Mare is as bad as it gets, wherever she lands.
  local depth = worry.name == "mare" and 0 or unease.at(worry)
  worry:modify("max_health", { percent = math.floor(80 * depth * depth), name = "unease" })
  worry:modify("damage", { percent = math.floor(40 * depth * depth), name = "unease" })
  worry:ripple_floor({ color = "#a070ff", strength = 0.2 + 0.4 * depth, radius = 2 + 2 * depth })
  if depth < DEEP then return end
  worry:modify("max_health", { percent = 40, name = "deep_unease" })
  worry.blackboard.worth = 2 * (worry.blackboard.worth or 0)
  if worry.model then worry.model.scale = worry.model.scale * 1.3 end
  local top = 1.3 * math.max(worry.crowd and worry.crowd.height or 0, 1)
  worry:add("billboard", {
    sheet = "models/marks.pixels.json", clip = "deep", offset = { 0, top + 0.3, 0 }, emission = 1.5,
  })
end

---Calms the patch under a fallen worry, and half as much those around it.
---@param place Entity|Vec
function unease.soothe(place)
  local quilt = world.find("quilt")
  local field = quilt and quilt.variables
  if not (quilt and field and field.calm) then return end
  local middle_column, middle_row = quilt:floor_cell_at(place)
  if not middle_column then return end
  for row = math.max(middle_row - 1, 0), math.min(middle_row + 1, field.size - 1) do
    for column = math.max(middle_column - 1, 0), math.min(middle_column + 1, field.size - 1) do
      local patch = 1 + row * field.size + column
      local share = (row == middle_row and column == middle_column) and 1 or 0.5
      field.calm[patch] = math.min(field.calm[patch] + share * CALM, 0.5)
    end
  end
end

---Drains it all away, for the dawn.
function unease.lift()
  local quilt = world.find("quilt")
  if quilt then quilt.variables.lifted = quilt.variables.seconds end
end

return unease
