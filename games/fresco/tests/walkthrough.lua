-- The whole game, from the title to the credits, by the player's inputs alone.
local ruin = require("tests.routes.ruin")
local village = require("tests.routes.village")

local EIGHT = {
  "#172133", "#436579", "#8fb3ab", "#e3eed8", -- stone
  "#3b1530", "#bd3a46", "#f29d49", "#fff3c9", -- paint
}

local function set_out()
  choose("new_game")
  wait(0.5)
  village.read()
  village.fetch_brush("afraid")
  village.fetch_smudge("admire")
  village.enter_loft()
  village.talk("tench", "cover")
  repeat
    village.talk("tench", "play")
    village.whitewash()
    village.read()
  until game:has_item("medal")
  village.go("to_square")
  village.go("to_shore")
  village.talk("pike", "promise")
  village.go("to_ruin")
end

local function break_for_the_night()
  press("menu")
  choose("save")
  choose("2")
  wait_for("saved")
  restart()
  wait(0.2)
  expect(not quests.floors.started, "a game that has just been opened is empty")
  choose("continue")
  choose("2")
  wait_for(function() return world.find("player") end)
  wait(0.5)
  expect_equal({ quests.floors.stage, quests.smudge.stage }, { "east", "carrying" })
  expect_equal({ game:count_of("float"), game.blackboard.took_brush }, { 1, "afraid" })
end

local function visit_home()
  ruin.go_home()
  village.settle()
  village.talk("pike")
  village.paint_boat()
  village.talk("pike", "old_name")
  village.go("to_square")
  village.talk("minnow", "home")
  village.go("to_studio")
  village.talk("umber", "forgive")
  expect_equal(quests.floors.stage, "north")
  village.go("to_square")
  village.go("to_shore")
  village.go("to_ruin")
  ruin.come_back()
end

local function see_the_end()
  wait(0.5)
  local said = table.concat(village.read(), " ")
  expect(said:find("ending.tench.cross ending.pike.old_name ending.minnow.home", 1, true), said)
  answer("both")
  village.read()
  wait(3)
  expect_equal(village.read(), {
    "epilogue.old_name", "epilogue.home", "epilogue.medal", "epilogue.both", "epilogue.end",
  })
  expect(quests.floors.done and quests.floats.done and quests.smudge.done, "every quest is done")
  wait_for(function() return world.find("credits_screen") end)
  wait(9)
  expect_text("Windup")
  wait_for(function() return world.find("title_screen") end, { limit = 1800 })
end

local function play()
  set_out()
  ruin.first_floor()
  ruin.west()
  break_for_the_night()
  ruin.east()
  ruin.cistern()
  village.talk("blob_mother", "open")
  ruin.leave_cistern()
  visit_home()
  ruin.north()
  ruin.boss()
  see_the_end()
end

local function scene_path()
  for path in pairs((loaded_assets())) do
    if path:find("%.scene%.json$") then return path end
  end
end

local function step_of(share) return math.ceil(share * 6) end

-- Drawing is most of this test's time, so it looks once at each step of each scene's fades and
-- darkness, with and without words on the screen, and otherwise every three seconds.
local function watch_colours(seen)
  local looked, path, wren = {}, nil, nil
  for tick = 0, math.maxinteger do
    if not (wren and wren.alive) then path, wren = scene_path(), world.find("player") end
    local fade = game.fading and step_of(game.fading.share) or 0
    local dark = scene.lighting and step_of(scene.lighting.darkness) or 0
    local sight = table.concat({ path, fade, dark, game.dialogue and "words" or "" }, " ")
    if not looked[sight] or tick % 180 == 0 then
      expect_palette(EIGHT)
      looked[sight] = true
      if fade > 0 then seen.fading[path] = true end
      if dark > 0 then seen.dark[path] = true end
    end
    wait_ticks(1)
  end
end

local function count(set)
  local number = 0
  for _ in pairs(set) do number = number + 1 end
  return number
end

test("from the title to the credits, in eight colours", { limit = 72000 }, function()
  local seen = { fading = {}, dark = {} }
  race(play, function() watch_colours(seen) end)
  expect_equal(count(seen.fading), 22, "scenes that were seen in a fade")
  expect_equal(count(seen.dark), 6, "scenes that were seen in the dark")
end)
