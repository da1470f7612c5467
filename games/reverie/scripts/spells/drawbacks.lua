-- What the stats in tables/drawbacks.table.json do to her. Two are elsewhere: `unblinking` is in
-- machines/edie.machine.json, and `fading` is in scripts/glimmers.lua.
local drawbacks = {}

local CLOSE = 4 -- metres, as the text of `far_sighted` says
local LEAST_SHARE = 0.1
local ROOTED_TICKS = 15 -- after she stops asking, or tapping the button would cost nothing

local rooted_for = 0

-- It never takes her last health.
local function take_toll(edie)
  local toll, health = edie:stat("blink_toll"), edie.health
  if toll == 0 or health.current <= 1 then return end
  health.current = math.max(health.current - toll, 1)
  edie:burst({ count = 6, offset = { 0, 0.9, 0 }, size = 0.3, color = "#ff2d6a", emission = 1 })
end

---At the start of a dream.
---@param edie Entity
function drawbacks.begin(edie)
  rooted_for = 0
  edie:on("state_entered", "blink", function() take_toll(edie) end)
end

---Whether a spell may be cast now.
---@param edie Entity
---@param spell Spell
---@param asking boolean The player holds cast.
---@return boolean
function drawbacks.allow(edie, spell, asking)
  if asking and not spell.held and edie:stat("single_minded") > 0 then return false end
  return edie:stat("restless") == 0 or edie.body.motion ~= "idle"
end

---Holds her still, or lets her go. Call it every tick.
---@param edie Entity
---@param asking boolean
function drawbacks.root(edie, asking)
  if asking and edie:stat("rooted") > 0 then rooted_for = ROOTED_TICKS end
  if rooted_for == 0 then return end
  rooted_for = rooted_for - 1
  edie.third_person.listens = rooted_for == 0
end

---The share of a cast's damage that is left at a place.
---@param cast Cast
---@param place Vec
---@return number
function drawbacks.share_at(cast, place)
  if cast.short_sighted == 0 and cast.far_sighted == 0 then return 1 end
  local distance = (place - cast.edie.position):length()
  local lost = cast.short_sighted * distance + (distance < CLOSE and cast.far_sighted or 0)
  return math.max(1 - lost / 100, LEAST_SHARE)
end

---Hurts her if she stands in her own blast.
---@param cast Cast
---@param place Vec
function drawbacks.scorch(cast, place)
  if cast.scorch > 0 and (place - cast.edie.position):length() < cast.radius then
    cast.edie:damage({ amount = cast.scorch })
  end
end

return drawbacks
