-- Dame Tench, the reeve. She stands in the square until she has handed out the key of the loft.
local villager = require("scripts.village.villager")
local whitewash = require("scripts.village.whitewash")

local FAIR, MEDAL = 18, 30

local function hand_over_key(tench, wren)
  tench:say("tench.meet.brush")
  tench:say("tench.meet.loft")
  tench:say("tench.meet.key")
  wren:give("key")
  tench.interactable.enabled = false
  tench:remove("solid")
  tench:walk_to("from_loft", { speed = 60 })
  tench:walk_to("loft_door", { speed = 60 })
  tench:despawn()
end

local function pry(tench)
  local answer = villager.ask(tench, "tench.pry", { "tell", "cover" })
  game.blackboard.about_jar = answer
  tench.speaker.mood = answer == "tell" and "glad" or "cross"
  tench:say("tench.pry.to_" .. answer)
end

local function judge(tench, wren, boards)
  local is_record = boards > game.blackboard.best_whitewash
  if is_record then game.blackboard.best_whitewash = boards end
  tench:say("tench.result.count", { mood = "plain", values = { count = boards } })
  if boards < FAIR then return tench:say("tench.result.poor", { mood = "sad" }) end
  if boards < MEDAL then return tench:say("tench.result.fair", { mood = "plain" }) end
  tench:say(is_record and "tench.result.record" or "tench.result.good", { mood = "glad" })
  if not wren:has_item("medal") then
    tench:say("tench.result.medal")
    wren:give("medal")
    wren:play_sound("sounds/fanfare.synth.json")
  end
end

local function offer_game(tench, wren)
  local answer = villager.ask(tench, "tench.offer", { "play", "leave" })
  if answer == "leave" then return end
  if not game:flag("knows_whitewash") then
    tench:say("tench.offer.how", { mood = "plain" })
    game:set_flag("knows_whitewash")
  end
  tench.interactable.enabled = false
  judge(tench, wren, whitewash.play())
  tench.interactable.enabled = true
end

local function news()
  if not game:flag("has_brush") then return end
  if not game:has_item("key") then return hand_over_key end
  if quests.smudge.active and not game.blackboard.about_jar then return pry end
end

local function small_talk(tench, wren)
  if not game:flag("has_brush") then return tench:say("tench.too_soon") end
  villager.greet(tench)
  offer_game(tench, wren)
end

return villager.script(news, small_talk)
