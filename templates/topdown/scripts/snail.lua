-- What the snail says. Each line is a key into texts/. What she remembers is the stage of her
-- quest, since that is saved and Lua's variables are not.

---@class Snail: Script
local script = {}

local BERRIES = 5 -- as in quests/jam.quest.json

---@async
---@param snail Entity
local function ask_for_help(snail)
  snail:say("snail.hello")
  if snail:ask("snail.help", { "answer.yes", "answer.later" }) == "answer.yes" then
    quests.jam:start()
    snail:say("snail.wants", { mood = "happy", values = { count = BERRIES } })
  end
end

---@async
---@param snail Entity
local function ask_for_the_berries(snail)
  if snail:ask("snail.for_me", { "answer.share", "answer.keep" }) == "answer.share" then
    quests.jam:advance("shared")
    snail:say("snail.reward", { mood = "happy" })
  else
    quests.jam:advance("kept")
    snail:say("snail.sulks", { mood = "cross" })
  end
  game:checkpoint({ slot = "auto" })
end

---@async
function script:on_interacted()
  local snail, stage = self.entity, quests.jam.stage
  if stage == "asked" then
    snail:say("snail.more", { values = { count = BERRIES - game:count_of("berry") } })
  elseif stage == "picked" then
    ask_for_the_berries(snail)
  elseif stage == "shared" then
    snail:say("snail.thanks", { mood = "happy" })
  elseif stage == "kept" then
    snail:say("snail.sulks", { mood = "cross" })
  else
    ask_for_help(snail)
  end
end

return script
