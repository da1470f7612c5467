-- The whole game by a player's inputs alone. It is this file's only test, so that it can be
-- recorded.
local player = require("tests.bot.player")

local FIRST_SEED = 1
-- A chosen one: with so few comforts the bot loses most nights. Any change to how the game plays
-- may call for another, which `bench/reverie/find-seed` looks for.
local WINNING_SEED = 23
local GIVES_UP_AT = 35 -- sand, which pays for the two cheapest comforts

local function until_there(name)
  return wait_for(function() return world.find(name) end, { limit = 900 })
end

local function go_on(times)
  for _ = 1, times do
    until_there("go_on")
    wait(0.4)
    choose("go_on")
    wait_ticks(2)
  end
end

local function begin()
  wait(0.5)
  choose("begin")
  wait(0.5)
end

local function sleep_on(seed)
  choose("seed")
  type_text(tostring(seed))
  press("confirm")
  choose("sleep")
end

local function profile()
  local values = game.blackboard
  return {
    sand = values.sand, nights = values.nights, mornings = values.mornings,
    socks = values["comfort.socks"], spectacles = values["comfort.spectacles"],
  }
end

-- It plays until it has earned enough, and then stands there. That keeps the test short.
local function lose_a_night()
  sleep_on(FIRST_SEED)
  player.dream({ stop_if = function() return game.blackboard.run_sand >= GIVES_UP_AT end })
  player.give_up()
  until_there("results")
  expect_equal(game.blackboard.run_won, false, "won")
  expect_text("+" .. game.blackboard.run_sand)
  go_on(1)
end

local function win_a_night()
  sleep_on(WINNING_SEED)
  player.dream()
  expect(game.blackboard.run_won, "a win with seed " .. WINNING_SEED)
  expect_above(world.find("player"):stat("speed"), 5, "her speed, in warm socks")
  expect_equal(game.blackboard.run_wave, 12, "the last wave")
  go_on(4)
  expect_text("the whole night through")
  go_on(1)
  expect(world.find("last_credits"), "the credits")
  go_on(1)
  until_there("title_screen")
end

test("a night lost, comforts bought and kept, and a night won", { limit = 60000 }, function()
  begin()
  go_on(3)
  lose_a_night()
  local left = game.blackboard.sand - GIVES_UP_AT
  choose("socks")
  choose("spectacles")
  restart()
  begin()
  expect_equal(profile(), { sand = left, nights = 1, mornings = 0, socks = 1, spectacles = 1 })
  win_a_night()
  local sand = left + game.blackboard.run_sand
  expect_equal(profile(), { sand = sand, nights = 2, mornings = 1, socks = 1, spectacles = 1 })
end)
