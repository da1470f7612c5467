-- Minnow, and the side quest "smudge". Its middle is in prefabs/blob_mother.prefab.json.
local villager = require("scripts.village.villager")

local function meet(minnow)
  minnow:say("minnow.meet.secret")
  minnow:say("minnow.meet.smudge", { mood = "glad" })
  minnow:play_sound("sounds/blup.synth.json")
  minnow:say("minnow.meet.pale", { mood = "sad" })
  local answer = villager.ask(minnow, "minnow.meet", { "admire", "recoil" })
  minnow.speaker.mood = answer == "admire" and "glad" or "cross"
  minnow:say("minnow.meet.to_" .. answer)
  minnow:say("minnow.meet.ochre", { mood = "plain" })
  quests.smudge:start()
end

local function complain(minnow)
  minnow.speaker.mood = "cross"
  game:set_flag("minnow_complained")
  minnow:say("minnow.told")
end

local function feed(minnow)
  minnow:play_sound("sounds/blup.synth.json")
  minnow:say("minnow.fed.ate", { mood = "glad" })
  minnow:say("minnow.fed.leans", { mood = "sad" })
  minnow:say("minnow.fed.take")
  quests.smudge:advance("carrying")
end

local function see_empty_jar(minnow, wren)
  minnow.speaker.mood = "sad"
  local answer = villager.ask(minnow, "minnow.left", { "home", "fibbed" })
  minnow:say("minnow.left.to_" .. answer)
  if answer == "home" then
    wren:say("minnow.left.looked", { mood = "glad" })
    minnow.speaker.mood = "glad"
    minnow:say("minnow.left.thanks")
  end
  quests.smudge:advance(answer)
end

local function see_full_jar(minnow, wren)
  minnow.speaker.mood = "glad"
  minnow:say("minnow.kept.back")
  wren:say("minnow.kept.wren", { mood = "sad" })
  minnow:say("minnow.kept.free")
  quests.smudge:advance("pet")
end

local due_in_stage = { feeding = feed, left = see_empty_jar, kept = see_full_jar }

local function news()
  if not game:flag("has_brush") then return end
  if not quests.smudge.started then return meet end
  if game.blackboard.about_jar == "tell" and not game:flag("minnow_complained") then
    return complain
  end
  return due_in_stage[quests.smudge.stage]
end

local function small_talk(minnow)
  if not quests.smudge.started then return minnow:say("minnow.too_soon") end
  villager.greet(minnow)
  minnow:say("minnow." .. quests.smudge.stage)
end

return villager.script(news, small_talk)
