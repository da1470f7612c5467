local book = require("scripts.spells.book")
local ring = require("tests.support.ring")
local upgrades = require("scripts.upgrades")
local wording = require("tests.support.wording")

local practice = ring.practice

local LEVELS = 25

-- Edie as she starts a dream from that seed.
local function afresh(seed)
  wait_ticks(2)
  world.find("player"):despawn()
  for _, spell in ipairs(book.all) do spell.entity:despawn() end
  local edie = world.spawn("prefabs/edie.prefab.json", vec(0, 0, 0))
  wait_ticks(2)
  game:seed_streams({ seed = seed })
  return edie
end

-- All of Edie's stats and of every spell's, so that a change that no line tells of is seen too.
local function measure(edie)
  local values = {}
  for name in pairs(edie.stats) do values["edie." .. name] = edie:stat(name) end
  for _, spell in ipairs(book.all) do
    for _, name in ipairs(spell.stats) do
      values[spell.key .. "." .. name] = spell.entity:stat(name)
    end
  end
  return values
end

test("for 1,000 rolls, the numbers on the card are the change in the stats", practice, function()
  local seen = {}
  for seed = 1, 1000 // LEVELS do
    local edie = afresh(seed)
    local bases = measure(edie)
    for level = 1, LEVELS do
      local card = upgrades.deal(edie)[level % 3 + 1]
      local wanted, words = measure(edie), texts.plain(card.roll.texts.description)
      for line in words:gmatch("[^\n]+") do
        local said = wording.read(line)
        local key = (said.whose == "edie" and "edie" or card.spell.key) .. "." .. said.stat
        wanted[key] = wanted[key] + said.by * (said.relative and bases[key] or 1)
        seen[said.stat] = true
      end
      upgrades.take(card)
      for key, value in pairs(measure(edie)) do
        if math.abs(value - wanted[key]) > 1e-6 then
          expect_equal(value, wanted[key], ("seed %d, %q: %s"):format(seed, words, key))
        end
      end
      expect_equal(card.roll.drawback ~= nil, card.roll.rarity == "fevered", words)
    end
  end
  for _, stats in pairs(wording.stats) do
    for stat in pairs(stats) do expect(seen[stat], "a roll of " .. stat) end
  end
end)

test("every hand has three different cards, one without a drawback", practice, function()
  local builds, count = {}, 0
  for seed = 1, 10 do
    local edie = afresh(seed)
    edie:modify("luck", { add = 50 * (seed % 2) })
    for _ = 1, LEVELS + 10 do
      local hand, names = upgrades.deal(edie), {}
      for index, card in ipairs(hand) do
        names[index] = card.roll.entry .. (card.spell and card.spell.key or "")
      end
      expect(names[1] ~= names[2] and names[2] ~= names[3] and names[1] ~= names[3])
      expect(not (hand[1].roll.drawback and hand[2].roll.drawback and hand[3].roll.drawback))
      upgrades.take(hand[1])
    end
    expect(#book.known >= 4 and #book.known <= edie:stat("slots"), "as many spells as fit")
    expect(edie:stat("rooted") + edie:stat("restless") <= 1, "a way to cast")
    local build = book.known[2].key .. book.known[3].key .. book.known[4].key
    if not builds[build] then builds[build], count = true, count + 1 end
  end
  expect_above(count, 7, "different builds")
end)

local function hands_of(edie, count)
  local tickets, rare = {}, 0
  for _ = 1, count do
    for _, card in ipairs(upgrades.deal(edie)) do
      tickets[#tickets + 1] = card.roll.ticket .. (card.spell and card.spell.key or "")
      if card.roll.rarity ~= "plain" then rare = rare + 1 end
    end
  end
  return table.concat(tickets), rare
end

test("the cards follow from the seed", practice, function()
  local first = hands_of(afresh(7), 3)
  expect(hands_of(afresh(8), 3) ~= first)
  wait(math.random())
  expect_equal(hands_of(afresh(7), 3), first)
end)

test("luck brings rarer cards", practice, function()
  local _, unlucky = hands_of(afresh(1), 60)
  local edie = afresh(1)
  edie:modify("luck", { add = 4 })
  expect_above(select(2, hands_of(edie, 60)), unlucky + 10)
end)

test("no spell is offered to a full book, until there is a slot more", practice, function()
  local edie = afresh(1)
  for _, key in ipairs({ "chain", "orbit", "beam" }) do
    edie:learn({ spell = "spells/" .. key .. ".spell.json" })
  end
  expect(not hands_of(edie, 20):find("learning"))
  edie:modify("slots", { add = 1 })
  expect(hands_of(edie, 20):find("learning"))
end)
