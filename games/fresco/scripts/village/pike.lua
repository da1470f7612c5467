-- Pike the ferryman, and the side quest "floats".
local villager = require("scripts.village.villager")

local function meet(pike, wren)
  pike:say("pike.meet.ferry")
  wren:say("pike.meet.since")
  pike:say("pike.meet.floats", { mood = "sad" })
  if villager.ask(pike, "pike.meet", { "promise", "scoff" }) == "promise" then
    pike:say("pike.meet.to_promise")
    quests.floats:start()
  else
    pike.speaker.mood = "cross"
    game:set_flag("scoffed_at_pike")
    pike:say("pike.meet.to_scoff")
  end
end

local function make_amends(pike)
  if villager.ask(pike, "pike.amends", { "sorry", "nothing" }) == "sorry" then
    pike.speaker.mood = "sad"
    pike:say("pike.amends.to_sorry")
    quests.floats:start()
  end
end

local function take_floats(pike)
  pike.speaker.mood = "sad"
  pike:say("pike.found.three")
  if game:flag("scoffed_at_pike") then pike:say("pike.found.scoffed", { mood = "plain" }) end
  pike:say("pike.found.paint", { mood = "plain" })
  quests.floats:advance("painting")
end

local function name_boat(pike)
  pike:say("pike.naming.worn")
  local name = villager.ask(pike, "pike.naming", { "old_name", "new_name" })
  pike.speaker.mood = "glad"
  pike:say("pike.naming.to_" .. name)
  cutscene(function()
    local boat = assert(world.find("boat"))
    boat:walk_to("mooring", { speed = 30 })
    boat:play_sound("stock/sounds/splash.synth.json")
    boat:burst({ count = 20, area = { 36, 4 }, gravity = { 0, 200 }, end_color = "#fff" })
    wait(0.5)
  end)
  quests.floats:advance(name)
end

local function news()
  if not game:flag("has_brush") then return end
  if not quests.floats.started and not game:flag("scoffed_at_pike") then return meet end
  if quests.floats.stage == "found" then return take_floats end
  if quests.floats.stage == "naming" then return name_boat end
end

local function small_talk(pike)
  if not game:flag("has_brush") then return pike:say("pike.no_brush") end
  villager.greet(pike)
  if not quests.floats.started then return make_amends(pike) end
  pike:say("pike." .. quests.floats.stage)
end

return villager.script(news, small_talk)
