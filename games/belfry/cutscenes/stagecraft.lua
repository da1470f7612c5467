-- What the opening and the endings share. Their scenes have an "eye" that looks at a "mark".
local stagecraft = {}

---@param entity Entity
---@param to number[]
---@param seconds number
---@param ease string
local function slide(entity, to, seconds, ease)
  entity:tween({ field = "transform.position", to = to, seconds = seconds, ease = ease })
end

---Cuts to a view.
---@param from number[]
---@param at number[]
function stagecraft.cut(from, at)
  for name, place in pairs({ eye = from, mark = at }) do
    local entity = world.find(name)
    entity:stop_tween()
    entity.transform.position = place
  end
end

---Moves the view while the story goes on.
---@param from number[]
---@param at number[]
---@param seconds number
function stagecraft.glide(from, at, seconds)
  slide(world.find("eye"), from, seconds, "sine_in_out")
  slide(world.find("mark"), at, seconds, "sine_in_out")
end

---@param who Entity
---@param at number[]
---@param turn number
function stagecraft.place(who, at, turn)
  who.transform.position = at
  who.orientation.turn = turn
end

---The players here have no bodies, so a run is a motion and a tween.
---@param who Entity
---@param to number[]
---@param seconds number
function stagecraft.run(who, to, seconds)
  who:face({ direction = vec(to[1], to[2], to[3]) - who.position })
  who:play_motion("run", { ends = "loop" })
  slide(who, to, seconds, "linear")
  wait(seconds)
  who:stop_motion()
end

---@param who Entity
---@param text string
function stagecraft.speak(who, text)
  who:play_motion("talk")
  who:say(text)
  who:stop_motion()
end

---@param text string
function stagecraft.narrate(text)
  world.find("narrator"):say(text)
end

return stagecraft
