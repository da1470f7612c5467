local comforts = require("scripts.comforts")
local story = require("scripts.story")

local bedside = { scene = "scenes/bedside.scene.json" }
local dream = { scene = "scenes/dream.scene.json" }

local function until_there(name)
  return wait_for(function() return world.find(name) end, { limit = 900 })
end

local function go_on()
  until_there("go_on")
  wait(0.4)
  choose("go_on")
  wait_ticks(2)
end

-- The shop reads the purse as it opens.
local function open_shop_with(sand)
  game.blackboard.sand = sand
  game:go_to_scene({ scene = bedside.scene })
  wait(0.5)
end

local function earn_sand()
  until_there("player")
  game.blackboard.run_kills = 1600
  wait_for(function() return game.blackboard.run_sand > 1 end)
  return game.blackboard.run_sand
end

test("the opening is told once, and the mouse alone leads to the dream", function()
  wait(0.5)
  click_on("begin")
  wait(0.5)
  expect_text("eighty-one")
  for _ = 1, 3 do
    click_on("go_on")
    wait(0.5)
  end
  click_on("sleep")
  until_there("player")
  restart()
  wait(0.5)
  click_on("begin")
  wait(0.5)
  expect_text("Comforts")
end)

test("a lost dream pays once, and sand, comforts and records outlast a restart", dream, function()
  local earned = earn_sand()
  world.find("player"):damage({ amount = 1000 })
  until_there("results")
  expect_text("+" .. earned)
  expect_text(tostring(game.blackboard.run_seed))
  go_on()
  choose("bottle")
  local left = earned - comforts.find("bottle").costs[1]
  restart()
  wait(0.1)
  local kept = game.blackboard
  expect_equal({ kept.sand, kept.nights, kept["comfort.bottle"] }, { left, 1, 1 })
  expect(world.find("comfort"), "the bottle, in the room")
end)

test("closing the window in a dream loses no sand", dream, function()
  local earned = earn_sand()
  restart()
  wait(0.1)
  expect_equal(game.blackboard.sand, earned)
end)

test("nor does leaving by the pause screen", dream, function()
  local earned = earn_sand()
  press("menu")
  choose("leave")
  choose("yes")
  until_there("title_screen")
  expect_equal(game.blackboard.sand, earned)
end)

test("the shop refuses what she cannot pay for, and a rank beyond the last", bedside, function()
  local costs = comforts.find("spectacles").costs
  open_shop_with(costs[1] - 1)
  choose("spectacles")
  expect_equal({ game.blackboard.sand, world.find("comfort") }, { costs[1] - 1 })
  open_shop_with(1000)
  local left = 1000
  for _, cost in ipairs(costs) do
    choose("spectacles")
    left = left - cost
  end
  choose("spectacles")
  expect_equal({ game.blackboard.sand, game.blackboard["comfort.spectacles"] }, { left, #costs })
end)

test("every comfort is kept, and does what the shop says", dream, function()
  wait(0.1)
  local bare, promised = {}, {}
  for _, comfort in ipairs(comforts.all()) do
    bare[comfort.key] = world.find("player"):stat(comfort.stat)
  end
  open_shop_with(9999)
  use_device("controller")
  for _, comfort in ipairs(comforts.all()) do
    choose(comfort.key)
    choose(comfort.key)
    wait_ticks(2)
    local effect = texts.plain("comforts." .. comfort.key .. ".effect")
    promised[comfort.key] = { screen_text():match(effect .. " %+([%d.]+)(%%?)") }
  end
  restart()
  wait(0.1)
  game:go_to_scene({ scene = dream.scene })
  local edie = until_there("player")
  wait(0.1)
  for _, comfort in ipairs(comforts.all()) do
    local amount, percent = table.unpack(promised[comfort.key])
    local gain = tonumber(amount) * (percent == "%" and bare[comfort.key] / 100 or 1)
    expect_near(edie:stat(comfort.stat) - bare[comfort.key], gain, 0.001, comfort.key)
  end
  expect_equal(edie.health.current, edie:stat("max_health"))
end)

test("the shawl softens a blow", function()
  game.blackboard["comfort.shawl"] = 2
  game:go_to_scene({ scene = dream.scene })
  local edie = until_there("player")
  wait(0.1)
  edie:damage({ amount = 10 })
  wait(0.1)
  expect_equal(edie.health.current, 100 - 10 + 2 * comforts.find("shawl").add)
end)

local function sleep_on(typed)
  wait(0.5)
  choose("seed")
  type_text(typed)
  press("confirm")
  choose("sleep")
end

test("a typed seed is dreamt, and shown", bedside, function()
  sleep_on("4711")
  until_there("player")
  wait(0.1)
  expect_text("Seed 4711")
end)

test("a controller can turn up a seed, and a click on Sleep ends the typing", bedside, function()
  wait(0.5)
  use_device("controller")
  choose("seed")
  for _, way in ipairs({ "right", "up", "right", "up", "up" }) do press(way) end
  wait_ticks(2)
  local typed = world.find("seed").text_field.value
  expect_equal(#typed, 2)
  click_on("sleep")
  until_there("player")
  expect_equal(game.blackboard.run_seed, tonumber(typed))
end)

test("what is no seed is refused", bedside, function()
  sleep_on("1e3")
  wait(2)
  expect_text("A seed is a number")
  expect_equal(world.find("player"), nil)
end)

test("the dawn leads to the lit candle, the credits and the title", dream, function()
  earn_sand()
  game:send("dawn")
  for _ = 1, 3 do go_on() end
  expect_equal(world.find("flame"), nil)
  until_there("flame")
  go_on()
  expect_text("the whole night through")
  go_on()
  expect(world.find("last_credits"))
  go_on()
  until_there("title_screen")
  expect_equal({ game.blackboard.mornings, game.blackboard.sand }, { 1, game.blackboard.run_sand })
end)

test("every waking has a line, and never the same twice running", function()
  for wave = 0, 12 do
    for nights = 1, 15 do
      local line = story.waking_line(wave, nights, 20)
      expect(texts.has(line), line)
      expect(line ~= story.waking_line(wave, nights + 1, 20), line)
    end
  end
  expect(texts.has(story.waking_line(1, 1, 1)))
  expect(story.waking_line(1, 1, 1) ~= story.waking_line(1, 1, 5), "a single grain is told of")
end)

test("the HUD follows her health, and a blink that a pause holds up", dream, function()
  local edie = until_there("player")
  wait(0.2)
  edie:damage({ amount = 25 })
  wait(0.4)
  expect_near(world.find("health_left").bar.value, 0.75, 0.001)
  press("blink")
  wait(edie:stat("blink_time") / 2)
  press("menu")
  wait(2)
  expect_near(world.find("blink_ready").bar.value, 0.5, 0.1)
end)
