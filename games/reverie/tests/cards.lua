local glimmers = require("scripts.glimmers")
local ring = require("tests.support.ring")
local upgrades = require("scripts.upgrades")

local practice = ring.practice

local function level_up(worth)
  wait_ticks(2)
  glimmers.drop(vec(0, 0, 0), worth or world.find("player").blackboard.needed)
  wait_for(function() return world.find("cards") end)
end

local function is_taken(card)
  if card.sort == "learning" then return card.taker.blackboard.known end
  return card.taker:stacks_of(card.roll.entry) > 0
end

local ways = {
  mouse = function() click_on("card_2") end,
  keyboard = function() press("right") press("confirm") end,
  controller = function() hold("cast") press("right") press("confirm") end,
}

for device, pick in pairs(ways) do
  test("the dream waits until a card is taken by " .. device, practice, function()
    use_device(device)
    level_up()
    local worry = ring.worry("fret", 8, 0)
    wait(1)
    expect_near(worry, vec(8, 0, 0), 0.01)
    local hand = upgrades.hand
    expect_text(texts.plain(hand[2].roll.texts.rarity))
    pick()
    wait(1)
    for index, card in ipairs(hand) do expect_equal(is_taken(card), index == 2) end
    expect_equal(world.find("cards"), nil)
    expect_below(worry.position.x, 7.5)
  end)
end

test("a held or hammered button takes no card", practice, function()
  use_device("mouse")
  point_at(320, 180)
  hold("cast")
  hold("click")
  level_up()
  wait(2)
  expect_text("Let go")
  release()
  for _ = 1, 10 do
    wait_ticks(6)
    hold("blink")
    press("confirm", 3)
    release()
  end
  press("cancel")
  wait(1)
  for _, card in ipairs(upgrades.hand) do expect(not is_taken(card)) end
  expect(world.find("cards"))
end)

test("two levels at once give two hands, one after the other", practice, function()
  level_up(15)
  expect_equal(world.find("player").blackboard.level, 3)
  for _ = 1, 2 do
    wait(1.2)
    expect_equal(#ring.all("cards", "screen"), 1)
    choose("card_1")
  end
  wait(1)
  expect_equal(world.find("cards"), nil)
end)

test("a fevered card shows its drawback", practice, function()
  wait_ticks(2)
  local edie, card = world.find("player"), nil
  while not card do
    upgrades.offer(edie)
    wait(1)
    for _, one in ipairs(upgrades.hand) do card = one.roll.drawback and one or card end
    if not card then choose("card_1") wait(0.5) end
  end
  expect_text(texts.plain(card.roll.texts.benefit))
  expect_text("But " .. texts.plain(card.roll.texts.drawback))
end)
