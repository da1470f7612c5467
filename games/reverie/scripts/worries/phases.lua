-- The Night Mare's three phases. Each lasts until her health is down to the share `ends_at`, and
-- goes round its moves, which are the functions of moves.lua. `damage` is a share of her stat.
return {
  { -- The canter: a step aside answers everything.
    ends_at = 0.7,
    mane = "#7f7bff",
    moves = {
      { "prowl", seconds = 2 },
      { "gallop", times = 1, warning = 1 },
      { "pant", seconds = 1.5 },
      { "snort", volleys = 3, count = 5, spread = 16, speed = 6.5, damage = 0.5 },
      { "prowl", seconds = 1.5 },
      { "hoofprints", count = 4, every = 0.6, radius = 2.2, warning = 1, damage = 0.7 },
      { "gallop", times = 2, warning = 0.9 },
      { "pant", seconds = 2 },
    },
  },
  { -- The counting: rings that only a blink passes, and Grudges to be picked off.
    ends_at = 0.35,
    mane = "#4fd8c8",
    moves = {
      { "call", prefab = "prefabs/worries/grudge.prefab.json", count = 2 },
      { "stomp", times = 1, radius = 4.5, warning = 1.2, damage = 0.8 },
      { "prowl", seconds = 2 },
      { "call", prefab = "prefabs/worries/sheep.prefab.json", count = 3 },
      { "hoofprints", count = 6, every = 0.5, radius = 2.2, warning = 0.95, damage = 0.7 },
      { "gallop", times = 2, warning = 0.8 },
      { "stomp", times = 1, radius = 4.5, warning = 1.2, damage = 0.8 },
      { "pant", seconds = 2 },
      { "snort", volleys = 4, count = 7, spread = 15, speed = 6.5, damage = 0.5 },
    },
  },
  { -- The last of the dark: all of it, faster, and a wheel of words to be threaded.
    ends_at = 0,
    mane = "#e8ecff",
    moves = {
      { "wheel", arms = 5, count = 13, every = 0.32, turn = 14, speed = 5.5, damage = 0.5 },
      { "gallop", times = 3, warning = 0.7 },
      { "stomp", times = 2, radius = 4.5, warning = 1.1, damage = 0.8 },
      { "pant", seconds = 2 },
      { "call", prefab = "prefabs/worries/doubt.prefab.json", count = 4 },
      { "hoofprints", count = 8, every = 0.4, radius = 2.4, warning = 0.9, damage = 0.7 },
      { "snort", volleys = 4, count = 9, spread = 14, speed = 7, damage = 0.5 },
      { "prowl", seconds = 1.5 },
    },
  },
}
