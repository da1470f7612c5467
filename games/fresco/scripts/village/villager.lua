-- What the people of Sedge have in common.
local villager = {}

---Says hello as the speaker's lasting mood has it, such as "pike.hello.cross".
---@param who Entity
function villager.greet(who)
  who:say(who.name .. ".hello." .. who.speaker.mood)
end

---Asks `topic.ask`, and offers the text `topic.KEY` for each key.
---@param who Entity
---@param topic string
---@param keys string[]
---@return string key the one that was chosen
function villager.ask(who, topic, keys)
  local choices = {}
  for i, key in ipairs(keys) do
    choices[i] = { key = key, text = topic .. "." .. key }
  end
  return assert(who:ask(topic .. ".ask", choices))
end

---Makes a villager's script from what they would say now.
---@param news fun(): fun(who: Entity, wren: Entity)? the scene that is due, if any
---@param small_talk fun(who: Entity, wren: Entity) for all other times
---@return table script
function villager.script(news, small_talk)
  local script = {}

  function script:update()
    local who = self.entity
    local is_busy = self.talking or who.interactable.offered or game:in_cutscene()
    who.blackboard.has_news = not is_busy and news() ~= nil
  end

  function script:on_interacted(event)
    local talk = news() or small_talk
    self.talking = true
    talk(self.entity, event.other)
    self.talking = false
  end

  function script:on_coated()
    local who = self.entity
    if who.interactable.enabled then who:say(who.name .. ".coated", { mood = "cross" }) end
    wait(0.5)
    who:set_overlay("coat") -- wiped off
  end

  return script
end

return villager
