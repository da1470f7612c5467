-- Which card the bot takes, going by what is written on each.
local cards = {}

local NEW_SPELL, USUAL = 5, 2
local WORTH = {
  old_fire = 4, nimble_fingers = 3.5, seeing_double = 4, second_helping = 4, fiercer = 3,
  slow_breaths = 3, thick_skin = 3, deep_sleeper = 2.5, sooner = 2.5, it_comes_back = 2.5,
  magpie = 1, lucky_button = 1, over_the_fence = 1, long_shadows = 1, pins_and_needles = 1,
}
local BY_RARITY = { plain = 1, vivid = 1.6, fevered = 2.2 }
-- It knows one way to play, and takes no drawback that asks for another.
local BEARABLE = { "restless", "fading" }

local function is_bearable(words)
  for _, name in ipairs(BEARABLE) do
    local start = texts.plain("drawbacks." .. name):match("^[^{]*")
    if words:find(start, 1, true) then return true end
  end
  return false
end

local function look_up(list, group, words)
  for name, value in pairs(list) do
    if texts.plain(group .. name) == words then return value end
  end
end

local function worth(card)
  if card.has_drawback and not is_bearable(card.drawback) then return 0 end
  local plain = card.has_about and NEW_SPELL or look_up(WORTH, "upgrades.", card.title) or USUAL
  return plain * look_up(BY_RARITY, "rarities.", card.rarity)
end

---Lets go of everything, reads the cards that are up, and clicks on the best.
function cards.take()
  local screen = world.find("cards")
  release()
  wait_for(function() return screen.blackboard.ready end)
  local best, most = nil, -1
  for widget in world.each("button") do
    local value = widget.name == "card" and worth(widget.blackboard) or -1
    if value > most then best, most = widget, value end
  end
  click_on(best.blackboard.key)
  wait_for(function() return not screen.alive end)
end

return cards
