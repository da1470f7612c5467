-- The snail's quest, from the title and by inputs alone, in Russian, across a save and a load.

local function talk()
  walk_to(world.find("snail").position + vec(0, 16))
  press("up", 8)
  press("confirm")
end

local function expect_line(words)
  wait_for(function() return screen_text():find(words, 1, true) end)
  read_dialogue()
end

local function open_from_pause(screen)
  press("menu")
  choose(screen)
end

local function save_and_come_back(slot)
  open_from_pause("save")
  choose(slot)
  wait_for("saved")
  restart()
  choose("Продолжить")
  choose(slot)
  wait_for("loaded")
end

-- Up to where the quest branches.
local function pick_her_berries()
  choose("options")
  choose("language")
  expect_text("Русский")
  press("cancel")
  choose("Новая игра")

  talk()
  answer("answer.yes")
  expect_line("Мне нужно 5 ягод.")
  walk_to({ 232, 80 })
  talk()
  expect_line("Ещё 4 ягоды")

  save_and_come_back("1")
  expect_equal(quests.jam.stage, "asked")
  walk_to({ 232, 80 })
  expect_equal(game:count_of("berry"), 1, "berries, where the first one grew")
  for _, place in ipairs({ { 216, 64 }, { 248, 240 }, { 216, 240 } }) do walk_to(place) end
  talk()
  expect_line("Ещё 1 ягода")
  walk_to({ 264, 256 })
  talk()
end

test("sharing the berries earns skates, which stay on", function()
  pick_her_berries()
  answer("answer.share")
  expect_line("Будет варенье!")
  expect_equal(game:count_of("berry"), 0, "berries")
  open_from_pause("inventory")
  choose("skates")
  press("cancel")
  press("cancel")

  save_and_come_back("2")
  expect(quests.jam.done, "the quest is done")
  expect_equal(world.find("player").top_down.speed, 120, "the hero's speed")
  talk()
  expect_line("Увидимся на пикнике!")
end)

test("keeping the berries leaves her cross", function()
  pick_her_berries()
  answer("answer.keep")
  expect_equal(read_dialogue(), { "snail.sulks" })

  save_and_come_back("2")
  expect(quests.jam.failed, "the quest has failed")
  expect_equal({ game:count_of("berry"), game:count_of("skates") }, { 5, 0 }, "berries and skates")
  talk()
  expect_line("Ах так!")
  open_from_pause("quests")
  focus_on("jam")
  expect_text("Ты оставил ягоды себе.")
end)
