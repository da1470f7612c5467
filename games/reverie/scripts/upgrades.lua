-- Deals the cards of a level from tables/, and gives Edie the one that is taken. A card holds only
-- a roll and whom it is for: the engine makes both its words and its effect from that roll.
local book = require("scripts.spells.book")
local Cast = require("scripts.spells.cast")

---@class Card
---@field sort "learning"|"honing"|"general" The table that it is from.
---@field spell Spell?
---@field taker Entity The spell's entity, or else Edie.
---@field roll Roll

local upgrades = {
  ---Those that are on the screen, or were last.
  ---@type Card[]
  hand = {},
}

local HAND, MOST_DRAWS = 3, 100

-- What the tables' weights and conditions ask about her.
local function take_stock(edie)
  local values = edie.blackboard
  values.empty_slots = math.max(math.min(edie:stat("slots"), #book.all) - #book.known, 0)
  values.knows_all = #book.known == #book.all
  values.knows_lasting, values.knows_unaimed = false, false
  for _, spell in ipairs(book.known) do
    if spell.entity:stat("seconds", 0) > 0 then values.knows_lasting = true end
    if not spell.held then values.knows_unaimed = true end
  end
end

local function unknown_spells()
  local spells = {}
  for _, spell in ipairs(book.all) do
    if not spell.entity.blackboard.known then spells[#spells + 1] = spell end
  end
  return spells
end

local function draw_card(edie)
  local sort = edie:draw_from("tables/cards.table.json")[1]
  local card = { sort = sort.entry, taker = edie }
  if sort.values.pick then
    local spells = card.sort == "learning" and unknown_spells() or book.known
    card.spell = spells[sort.values.pick % #spells + 1]
    card.taker = card.spell.entity
  end
  local path = ("tables/%s.table.json"):format(card.sort)
  card.roll = card.taker:draw_from(path, { luck = edie:stat("luck") })[1]
  return card.roll and card
end

-- No two cards are alike, and no drawback is forced on her.
local function fits(card, hand)
  local drawbacks = card.roll.drawback and 1 or 0
  for _, other in ipairs(hand) do
    if other.spell == card.spell and other.roll.entry == card.roll.entry then return false end
    if other.roll.drawback then drawbacks = drawbacks + 1 end
  end
  return drawbacks < HAND
end

---Draws three cards, and applies nothing.
---@param edie Entity
---@return Card[]
function upgrades.deal(edie)
  take_stock(edie)
  local hand = {}
  for _ = 1, MOST_DRAWS do
    local card = draw_card(edie)
    if card and fits(card, hand) then hand[#hand + 1] = card end
    if #hand == HAND then break end
  end
  return hand
end

---@param card Card
function upgrades.take(card)
  card.taker:take_roll(card.roll.ticket)
  if card.spell then card.taker.blackboard.rank = card.taker.blackboard.rank + 1 end
end

local function tenths(number)
  return (("%.1f"):format(number):gsub("%.0$", ""))
end

---What a spell would do in her hands as they are now, a line for each fact.
---@param edie Entity
---@param spell Spell
---@return string
function upgrades.facts_of(edie, spell)
  local cast = Cast.new(edie, spell)
  local values = { seconds = tenths(spell.cooldown / cast.rate), damage = tenths(cast.damage or 0) }
  local when = texts.fill(spell.held and "cards.aimed" or "cards.unaimed", values)
  return cast.damage and texts.fill("cards.damage", values) .. "\n" .. when or when
end

---Shows a level's cards, and holds the dream until one is taken. Further levels wait their turn.
---@param edie Entity
function upgrades.offer(edie)
  local values = edie.blackboard
  values.hands_owed = (values.hands_owed or 0) + 1
  if values.hands_owed > 1 then return end
  edie:start(function()
    while values.hands_owed > 0 and not edie.health.dead do
      upgrades.hand = upgrades.deal(edie)
      edie:open_screen("ui/cards.prefab.json", { wait = true })
      values.hands_owed = values.hands_owed - 1
    end
  end)
end

return upgrades
