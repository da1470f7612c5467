-- Old Umber hands over the brush, gives hints, and in the end tells the truth.
local villager = require("scripts.village.villager")

local mood_after = { proud = "glad", afraid = "sad", blunt = "cross" }

local function hand_over(umber, wren)
  cutscene(function()
    umber:say("umber.meet.mat")
    umber:say("umber.meet.house")
    wren:say("umber.meet.signs")
    umber:say("umber.meet.knees", { mood = "sad" })
    local answer = villager.ask(umber, "umber.meet", { "proud", "afraid", "blunt" })
    game.blackboard.took_brush = answer
    umber.speaker.mood = mood_after[answer]
    umber:say("umber.meet.to_" .. answer)

    -- Beside Umber, the brush on her back is in plain sight.
    local side = wren.position.x > umber.position.x and 1 or -1
    wren:walk_to(umber, { offset = { 20 * side, 2 } })
    wren:face(umber)
    umber:face(wren)
    game:set_flag("has_brush")
    wren:give("brush")
    wren:play_sound("sounds/fanfare.synth.json")
    wait(1)
  end)
  game:say("umber.meet.how")
  umber:say("umber.meet.go")
  quests.floors:advance("first")
end

local function confess(umber, wren)
  cutscene(function()
    umber:say("umber.confess.sit", { mood = "plain" })
    umber.speaker.mood = "sad"
    umber:say("umber.confess." .. game.blackboard.took_brush)
    umber:face("crossed_easel")
    umber:say("umber.confess.last")
    wait(0.8)
    umber:face(wren)
    local answer = villager.ask(umber, "umber.confess", { "forgive", "blame" })
    umber.speaker.mood = answer == "forgive" and "glad" or "plain"
    umber:say("umber.confess.to_" .. answer)
    if answer == "forgive" then wren:give("bun", 2) end
    game.blackboard.judged_umber = answer
  end)
end

local function news()
  if not game:flag("has_brush") then return hand_over end
  if game:flag("east_done") and not game.blackboard.judged_umber then return confess end
end

local function hint(umber)
  villager.greet(umber)
  umber:say("umber.hint." .. quests.floors.stage)
end

return villager.script(news, hint)
