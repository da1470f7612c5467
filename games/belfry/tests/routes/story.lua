-- The story's part of a route, by inputs alone. A thing is an entity, a name or an id.
local story = {}

---@param thing Entity|string
---@return Entity
local function found(thing)
  if type(thing) == "string" then return expect(world.find(thing), thing) end
  return thing
end

---From the title, through the opening, to the first tick in the tower.
function story.begin()
  wait_for(function() return world.find("title_screen") end)
  choose("new_game")
  if game:has_save() then choose("yes") end
  wait_for(function() return world.find("mark") end)
  wait_ticks(2)
  skip_cutscene()
  wait_for(function() return world.find("player") end)
end

---Puts on the three pieces of a set, by the pause menu.
---@param set "ferryman"|"smith"|"stargazer"
function story.wear(set)
  local hero = world.find("player")
  press("menu")
  wait_ticks(2)
  choose("inventory")
  wait_ticks(2)
  for _, slot in ipairs({ "head", "body", "legs" }) do
    local item = set .. "_" .. slot
    expect(hero:has_item(item), item)
    if hero:item_in(slot) ~= item then choose(item) end
  end
  press("cancel")
  wait_ticks(2)
  press("cancel")
  wait_ticks(2)
  expect_equal(hero:equipment_total(set), 3, "pieces worn")
end

---Walks straight to a page, and reads it.
---@param page Entity|string
---@return string words
function story.read(page)
  interact(found(page))
  wait_for(function() return world.find("journal_page") end)
  wait_ticks(2)
  local words = screen_text()
  choose("keep")
  wait_ticks(2)
  return words
end

---Walks straight to Verge, Hesper, a sign or a socket, and hears it out.
---@param thing Entity|string
---@return string[] texts
function story.talk_to(thing)
  interact(found(thing))
  wait_ticks(2)
  return read_dialogue()
end

---Walks straight to a portrait, and sees what it has to show.
---@param portrait Entity|string
---@return boolean remembered Whether its memory has been given, now or before.
function story.see_portrait(portrait)
  portrait = found(portrait)
  story.talk_to(portrait)
  return game:flag("memory_" .. portrait.blackboard.set)
end

---Walks straight to the rope, rings, and sits through the ending and back to the title.
---@return "six_oclock"|"one_minute_more" ending
---@return string[] texts What was said in it.
function story.ring_the_bell()
  interact(found("bell_rope"))
  answer("ring")
  local ending = wait_for(function() return game.blackboard.ending end)
  local texts = read_dialogue()
  wait_for(function() return world.find("credits_screen") end)
  wait_ticks(2)
  press("cancel")
  wait_for(function() return not world.find("mark") end)
  return ending, texts
end

return story
