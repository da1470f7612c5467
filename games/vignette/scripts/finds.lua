-- Coins and photographs. The game's blackboard has a flag for each photograph, and for each chapter
-- how many coins were laid there and how many are taken, so no total has to be kept up by hand.
local finds = {}

local CHAPTERS = { "harbour", "orchard", "quarry", "lighthouse" }
local PHOTOGRAPHS = 8

---@param number integer
---@return boolean
local function is_found(number) return game.blackboard["photograph_" .. number] == true end

---@param chapter string
---@return integer taken
---@return integer? laid Nil until Ida has been there.
local function coins_of(chapter)
  return game.blackboard["taken_in_" .. chapter] or 0, game.blackboard["laid_in_" .. chapter]
end

---@param number integer
---@return { picture: string, line: string }
local function page(number)
  if not is_found(number) then
    return { picture = "art/photographs/missing.pixels.json", line = "album.missing" }
  end
  local picture = "art/photographs/" .. number .. ".pixels.json"
  return { picture = picture, line = "photograph." .. number }
end

local function reward_all()
  if game.blackboard.whole_roll or game.blackboard.photographs < PHOTOGRAPHS then return end
  for _, chapter in ipairs(CHAPTERS) do
    local taken, laid = coins_of(chapter)
    if taken ~= laid then return end
  end
  game.blackboard.whole_roll = true
  game:play_sound("sounds/achievement.synth.json")
  game:notify("achievement.earned")
end

---@param holder Entity
local function take_photograph(holder)
  local number = holder.blackboard.photograph
  game.blackboard["photograph_" .. number] = true
  game:count("photographs")
  game:play_sound("sounds/photograph.synth.json")
  local shown = world.find("found")
  if shown then shown:despawn() end
  world.spawn("ui/found.prefab.json", vec(0, 0), page(number))
  reward_all()
end

---Counts the coins of a chapter that has just started.
---@param chapter string
function finds.survey(chapter)
  local taken = coins_of(chapter)
  local laid = taken
  for thing in world.each("collectable") do
    if thing.name == "coin" then laid = laid + 1 end
  end
  game.blackboard["laid_in_" .. chapter] = laid
  game.blackboard.coins_here, game.blackboard.coins_laid = taken, laid
end

---What is still to be found in this chapter.
---@return integer coins
---@return integer photographs
function finds.left_here()
  local photographs = 0
  for _, component in ipairs({ "collectable", "pushable" }) do
    for thing in world.each(component) do
      local number = thing.blackboard and thing.blackboard.photograph
      if number and not is_found(number) then photographs = photographs + 1 end
    end
  end
  return game.blackboard.coins_laid - game.blackboard.coins_here, photographs
end

function finds.coin()
  game:count("coins")
  game:count("coins_here")
  game.blackboard["taken_in_" .. scene.blackboard.chapter] = game.blackboard.coins_here
  reward_all()
end

---@param photograph Entity
function finds.photograph(photograph) take_photograph(photograph) end

---@param box Entity
function finds.dress_box(box)
  if is_found(box.blackboard.photograph) then box.sprite.clip = "box" end
end

---@param box Entity
function finds.open_box(box)
  if is_found(box.blackboard.photograph) then return end
  take_photograph(box)
  finds.dress_box(box)
  world.spawn("prefabs/loose_photograph.prefab.json", box.position + vec(0, -9))
end

function finds.fill_album()
  local pages, tallies = {}, {}
  for number = 1, PHOTOGRAPHS do
    pages[number] = page(number)
    pages[number].key = "photograph_" .. number
  end
  for _, chapter in ipairs(CHAPTERS) do
    local taken, laid = coins_of(chapter)
    if laid then
      local title = "place." .. chapter
      table.insert(tallies, { key = chapter, title = title, found = taken, all = laid })
    end
  end
  world.find("album_cells").list.rows = pages
  world.find("album_coins").list.rows = tallies
end

return finds
