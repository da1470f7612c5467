-- The runs of bench/reverie/survey, which puts this among the game's tests. Unlike the walkthrough
-- it hands Edie her comforts, and skips the bedside.
local book = require("scripts.spells.book")
local comforts = require("scripts.comforts")
local feet = require("tests.bot.feet")
local player = require("tests.bot.player")

local SEEDS, CIRCLE = 50, 10 -- and metres

local function stand() return {} end

local function circle(view)
  local from_middle = math.sqrt(view.x * view.x + view.z * view.z)
  local outward = (CIRCLE - from_middle) / 2
  local best, most = nil, -math.huge
  for _, way in ipairs(feet.ways) do
    local along = way.x * (outward * view.x - view.z) + way.z * (outward * view.z + view.x)
    if along > most then best, most = way, along end
  end
  return best
end

local groups = {
  { name = "none" },
  { name = "all", comforts = true },
  { name = "none-standing", feet = stand },
  { name = "none-circling", feet = circle },
  { name = "all-standing", comforts = true, feet = stand },
  { name = "all-circling", comforts = true, feet = circle },
}

local function dream(group, seed)
  local values, spells = game.blackboard, {}
  for _, comfort in ipairs(group.comforts and comforts.all() or {}) do
    values["comfort." .. comfort.key] = #comfort.costs
  end
  values.next_seed = seed
  game:go_to_scene({ scene = "scenes/dream.scene.json" })
  player.dream({ feet = group.feet })
  for index, spell in ipairs(book.known) do spells[index] = spell.key end
  print(("run %s %d %s %d %d %d %s"):format(group.name, seed, values.run_won and "won" or "lost",
    values.run_wave, values.run_seconds, values.run_sand, table.concat(spells, " ")))
end

for _, group in ipairs(groups) do
  for seed = 1, SEEDS do
    local options = { scene = "scenes/bedside.scene.json", limit = 90000 }
    test(("%s %d."):format(group.name, seed), options, function() dream(group, seed) end)
  end
end
