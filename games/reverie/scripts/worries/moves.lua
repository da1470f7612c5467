-- The Night Mare's moves. Each takes her and its line of phases.lua, and returns when it is over.
local hazards = require("scripts.worries.hazards")

local moves = {}

local GALLOP_PACE, GALLOP_SECONDS = 5, 0.75 -- times her speed, for so long
local GALLOP_LENGTH = 17 -- metres: what that comes to, unless she is chilled
local REARING = 0.7 -- seconds of warning before shots and hoofprints
local BETWEEN_STOMPS = 1.5 -- with the next warning, longer than a blink takes to come back
local OMEN = 0.9 -- seconds from a call to the birth

local function turned(way, degrees)
  local sine, cosine = math.sin(math.rad(degrees)), math.cos(math.rad(degrees))
  return vec(way.x * cosine + way.z * sine, 0, way.z * cosine - way.x * sine)
end

---She stands, in her own colours, and harms nobody.
---@param mare Entity
---@param motion string
function moves.stand(mare, motion)
  mare.crowd.manner, mare.crowd.faces, mare.hitbox.active = "hold", "freely", false
  mare.model.motion, mare.model.tint, mare.model.emission = motion, "#fff", 0.15
  mare:unmodify({ name = "rush" })
end

---She blushes and rears toward a place, and then comes down.
local function rear(mare, place, seconds)
  moves.stand(mare, "warn")
  mare.model.tint, mare.model.emission = "#ff4878", 0.8
  mare:face({ direction = hazards.way_to(mare, place) })
  wait(seconds)
  moves.stand(mare, "strike")
end

---Circles Edie, and is hard to hit.
---@param mare Entity
---@param move { seconds: number }
function moves.prowl(mare, move)
  moves.stand(mare, "move")
  mare.crowd.manner, mare.crowd.faces = "circle", "way"
  mare.crowd.circling = -mare.crowd.circling
  wait(move.seconds)
end

---Hangs her head, and is easy to hit.
---@param mare Entity
---@param move { seconds: number }
function moves.pant(mare, move)
  moves.stand(mare, "rest")
  wait(move.seconds)
end

---Charges down a lane: in turn, across Edie's path and straight at her.
---@param mare Entity
---@param move { times: integer, warning: number }
function moves.gallop(mare, move)
  for pass = 1, move.times do
    hazards.lane(mare, GALLOP_LENGTH, move.warning)
    game:play_sound("sounds/charge.synth.json", { pitch = 0.7 })
    rear(mare, hazards.ahead_of_edie(pass % 2 * (move.warning + 0.2)), move.warning)
    mare.crowd.manner, mare.hitbox.active = "charge", true
    mare:modify("speed", { times = GALLOP_PACE, name = "rush" })
    wait(GALLOP_SECONDS)
    moves.stand(mare, "move")
    wait(0.25)
  end
end

---Fans of shots, with gaps to slip through.
---@param mare Entity
---@param move { volleys: integer, count: integer, spread: number, speed: number, damage: number }
function moves.snort(mare, move)
  for volley = 1, move.volleys do
    rear(mare, hazards.ahead_of_edie(0), volley == 1 and REARING or 0.35)
    local way = hazards.way_to(mare, hazards.ahead_of_edie(volley % 2 == 0 and 1 or 0))
    game:play_sound("sounds/whisper.synth.json", { pitch = 0.7 })
    for shot = 1, move.count do
      local degrees = (shot - (move.count + 1) / 2) * move.spread
      hazards.word(mare, turned(way, degrees) * move.speed, move.damage * mare:stat("damage"))
    end
    wait(0.25)
  end
end

---Blasts that fall in turn where Edie is going and where she is, so that she has to weave.
---@param mare Entity
---@param move { count: integer, every: number, radius: number, warning: number, damage: number }
function moves.hoofprints(mare, move)
  rear(mare, hazards.ahead_of_edie(0), REARING)
  mare.model.motion = "move"
  for step = 1, move.count do
    local place = hazards.ahead_of_edie(step % 2 * move.warning)
    hazards.blast(place, move.radius, move.warning, move.damage * mare:stat("damage"))
    wait(move.every)
  end
end

---A blast round her, and a ring that spreads from it.
---@param mare Entity
---@param move { times: integer, radius: number, warning: number, damage: number }
function moves.stomp(mare, move)
  local damage = move.damage * mare:stat("damage")
  for stomp = 1, move.times do
    hazards.blast(mare.position, move.radius, move.warning, damage)
    rear(mare, hazards.ahead_of_edie(0), move.warning)
    hazards.shock(mare.position, move.radius, damage)
    mare:shake({ strength = 4, seconds = 0.35 })
    wait(stomp < move.times and BETWEEN_STOMPS or 0.6)
  end
end

---Spins, and lets go arms of shots that curl.
---@param mare Entity
---@param move table<string, number> arms, count, every, turn, speed and damage
function moves.wheel(mare, move)
  rear(mare, hazards.ahead_of_edie(0), REARING)
  mare.model.motion = "warn"
  local first = hazards.way_to(mare, hazards.ahead_of_edie(0))
  for step = 1, move.count do
    mare:face({ direction = turned(first, step * 360 / move.arms) })
    game:play_sound("sounds/whisper.synth.json", { pitch = 0.7 + step / 30, volume = 0.6 })
    for arm = 1, move.arms do
      local way = turned(first, step * move.turn + arm * 360 / move.arms)
      hazards.word(mare, way * move.speed, move.damage * mare:stat("damage"))
    end
    wait(move.every)
  end
end

---Brings worries of one kind to her side, until there are `count` of them.
---@param mare Entity
---@param move { prefab: string, count: integer }
function moves.call(mare, move)
  moves.stand(mare, "warn")
  local called = mare.variables.called
  for slot = 1, move.count do
    local key = move.prefab .. slot
    if not (called[key] and called[key].alive) then
      local place = hazards.on_quilt(mare.position + turned(vec(4, 0, 0), slot * 360 / move.count))
      world.spawn("prefabs/worries/omen.prefab.json", place):add("lifetime", { seconds = OMEN })
      mare:after(OMEN, function()
        if not mare.health.dead then called[key] = world.spawn(move.prefab, place) end
      end)
    end
  end
  wait(OMEN)
end

return moves
