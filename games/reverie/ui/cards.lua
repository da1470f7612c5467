-- The screen of cards: deals them in, waits until the player's fingers are still, and takes one.
local upgrades = require("scripts.upgrades")

local cards = {}

local BETWEEN, EASING = 0.07, 0.3 -- seconds
local STILL_TICKS = 12 -- longer than the gap between two presses of someone in a hurry

local function row_of(card, index)
  local roll, spell = card.roll, card.spell
  local row = {
    key = "card_" .. index, rarity = roll.texts.rarity, color = roll.values.color,
    title = roll.texts.name, subject = spell and spell.name or "cards.general",
    icon = spell and spell.icon or roll.values.icon, tint = spell and spell.color or "#ffe9c0",
    benefit = roll.texts.benefit, drawback = roll.texts.drawback,
    has_drawback = roll.drawback ~= nil, has_about = card.sort == "learning",
  }
  if card.sort == "learning" then
    row.title, row.subject, row.about = spell.name, "cards.new", spell.about
    local facts = upgrades.facts_of(world.find("player"), spell)
    row.benefit = row.benefit == "" and facts or facts .. "\n" .. row.benefit
  end
  return row
end

local function widgets()
  local found = {}
  for widget in world.each("button") do
    if widget.name == "card" then found[#found + 1] = widget end
  end
  return found
end

local function slide(widget, y, opacity, ease)
  widget:tween("widget.offset", { to = { 0, y }, seconds = EASING, ease = ease })
  widget:tween("widget.opacity", { to = opacity, seconds = EASING / 2 })
end

-- A held trigger can take no card, so it need not be let go.
local function is_fighting()
  return input.held("confirm") or input.held("blink")
    or input.held("cast") and input.device() ~= "controller"
end

local function wait_until_still(screen)
  local still = 0
  while still < STILL_TICKS do
    wait()
    still = is_fighting() and 0 or still + 1
    if still == 0 then screen.blackboard.hint = "cards.let_go" end
  end
end

local function raise(self, focused)
  if self.taken then return end
  for _, widget in ipairs(widgets()) do
    slide(widget, widget == focused and -4 or 0, 1, "cubic_out")
  end
end

function cards:start()
  local screen, rows = self.entity, {}
  for index, card in ipairs(upgrades.hand) do rows[index] = row_of(card, index) end
  world.find("hand").list.rows = rows
  screen:tween("widget.opacity", { from = 0, to = 1, seconds = 0.15 })
  wait(BETWEEN)
  for _, widget in ipairs(widgets()) do
    slide(widget, 0, 0.75, "back_out")
    widget:on("focused", function() raise(self, widget) end)
    wait(BETWEEN)
  end
  wait_until_still(screen)
  screen.blackboard.ready, screen.blackboard.hint = true, "cards.choose"
end

---@param event Event
function cards:on_chosen(event)
  if self.taken then return end
  self.taken = tonumber(event.detail:match("%d+"))
  local card = upgrades.hand[self.taken]
  upgrades.take(card)
  self.entity:play_sound(card.roll.values.sound)
  for index, widget in ipairs(widgets()) do
    local kept = index == self.taken
    slide(widget, kept and -12 or 30, kept and 1 or 0, "quad_out")
  end
  wait(EASING / 2)
  self.entity:tween("widget.opacity", { to = 0, seconds = EASING / 2, wait = true })
  self.entity:close_screen()
end

return cards
