-- The last two scenes. Nearly every line is picked by something that the player said or did.
local tide = require("scripts.village.tide")
local villager = require("scripts.village.villager")

local ending = {}

---The stage in which a quest ended, if it did.
local function outcome(quest)
  return quest.done and quest.stage or nil
end

local function step_up(name)
  local who = assert(world.find(name))
  who:walk_to(who, { offset = { 0, -6 }, speed = 30 })
  return who
end

local function hear_neighbours()
  local tench = step_up("tench")
  tench:say("ending.tench.lawn", { mood = "glad" })
  if game.blackboard.about_jar then tench:say("ending.tench." .. tench.speaker.mood) end
  if game:flag("painted_square") then tench:say("ending.tench.square", { mood = "plain" }) end

  local pike = step_up("pike")
  local is_cross = pike.speaker.mood == "cross"
  pike:say("ending.pike." .. (outcome(quests.floats) or is_cross and "cross" or "waiting"))

  local smudge = outcome(quests.smudge) or "waiting"
  local mood = ({ home = "glad", fibbed = "cross", pet = "sad", waiting = "glad" })[smudge]
  step_up("minnow"):say("ending.minnow." .. smudge, { mood = mood })
end

local function hear_umber(wren)
  local umber = assert(world.find("umber"))
  umber:walk_to(wren, { offset = { -18, 0 }, speed = 30 })
  umber:face(wren)
  wren:face(umber)
  umber:say("ending.umber." .. (game.blackboard.judged_umber or "untold"))
  umber:say("ending.umber.crooked", { mood = "cross" })
  wren:say("ending.umber.know", { mood = "sad" })
  wait(0.8)
  umber.speaker.mood = "glad"
  umber:say("ending.umber.best")
  local name = villager.ask(umber, "ending.umber", { "mine", "yours", "both" })
  game.blackboard.signed = name
  umber:say("ending.umber.to_" .. name)
end

---The village meets Wren on the bed of the lake.
function ending.gather()
  local wren = assert(world.find("wren"))
  cutscene(function()
    wait(1)
    game:say("ending.sluices")
    tide.let_down(0, 4)
    game:focus_camera({ on = "meeting", offset = { 0, 36 }, seconds = 1.5, wait = false })
    wren:walk_to("meeting", { speed = 36 })
    hear_neighbours()
    hear_umber(wren)
    wait(0.6)
  end)
  game:go_to_scene({ scene = "scenes/village/epilogue.scene.json", fade = 1.2 })
end

---What became of everyone: each line under a small picture, and then the whole view.
---@param narrator Entity
function ending.epilogue(narrator)
  local function tell(key, sheet, frame)
    narrator.speaker.portrait = sheet
    narrator:say("epilogue." .. key, { mood = frame })
  end
  local props, items = "art/village_props.pixels.json", "art/items.pixels.json"
  cutscene(function()
    wait(1.2)
    tell(outcome(quests.floats) or "no_boat", props, "boat_painted")
    tell(outcome(quests.smudge) or "no_blob", items, "blob")
    if game:has_item("medal") then
      tell("medal", items, "medal")
    else
      tell("no_medal", "art/duck.pixels.json", "idle")
    end
    tell(game.blackboard.signed or "mine", items, "brush")
    tell("end", "art/pentimento.pixels.json", "finished")
    game:fade("out")
    assert(world.find("view")).sprite.visible = true
    game:fade("in", { seconds = 1.5 })
    wait(6)
  end)
  game:open_screen("stock/screens/credits.prefab.json", { wait = true })
  game:new_game()
end

return ending
