-- Random numbers for a test that goes through several seeds; math.random has one for a whole run.
local dice = {}

local state = 0

function dice.seed(seed) state = seed end

---From 0 up to 1: the high bits of a linear congruential generator, with Knuth's constants.
function dice.share()
  state = state * 6364136223846793005 + 1442695040888963407
  return (state >> 40) / (1 << 24)
end

---A whole number from `least` to `most`.
function dice.roll(least, most) return math.floor(least + dice.share() * (most - least + 1)) end

return dice
