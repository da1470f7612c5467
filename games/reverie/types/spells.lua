-- A spell is a file, spells/NAME.spell.json, that names one part of each sort and gives it numbers.
-- The parts are in scripts/spells/, and a new one there can be named in a file at once.
local targeting = require("scripts.spells.targeting")
local delivery = require("scripts.spells.delivery")
local effects = require("scripts.spells.effects")

local function number(name, unit, help, most)
  return { name = name, type = "number", unit = unit, range = { 0, most or 1000 }, help = help }
end

local function fields_of(parts, fields)
  local names = {}
  for name in pairs(parts) do names[#names + 1] = name end
  table.insert(fields, 1, { name = "part", type = "choice", choices = names, required = true })
  return fields
end

define.asset {
  name = "spell",
  help = "Something that Edie can learn. Every one in the game comes up in the cards.",
  check = require("scripts.spells.faults"),
  fields = {
    { name = "name", type = "text", required = true, help = "A key of the texts, or the words." },
    { name = "about", type = "text", required = true, help = "The same, for its card." },
    {
      name = "icon", type = "choice", default = "star", help = "A frame of ui/cards.pixels.json.",
      choices = {
        "flame", "bolt", "moons", "sun", "flake", "hare", "bee", "star", "glass", "rings", "boot",
        "heart", "book",
      },
    },
    { name = "color", type = "color", default = "#ffb347", help = "Of its glow and its icon." },
    { name = "core", type = "color", default = "#fff6d8", help = "Of its brightest parts." },
    { name = "sound", type = "asset", kind = "sound", help = "Played at each cast." },
    { name = "cooldown", type = "number", unit = "s", range = { 0.05, 600 }, required = true },
    {
      name = "targeting", type = "record", required = true, help = "When it is cast, and where.",
      fields = fields_of(targeting, { number("reach", "m", "How far from her it can be aimed.") }),
    },
    {
      name = "delivery", type = "record", required = true, help = "How it gets there.",
      fields = fields_of(delivery, {
        { name = "prefab", type = "asset", kind = "prefab", required = true, help = "Its look." },
        { name = "count", type = "integer", default = 1, range = { 1, 32 }, help = "How many." },
        number("pierce", nil, "How many worries a shot passes through."),
        number("speed", "m/s", "Of a shot or an orb."),
        number("homing", "degrees/s", "How fast a shot turns toward a worry."),
        number("fan", "degrees", "Between shots or beams.", 360),
        number("leap", "m", "The longest link of a chain."),
        number("length", "m", "Of a beam."),
        number("size", "m", "The radius of a shot, an orb, a beam or a field."),
        number("distance", "m", "From her to an orb."),
        number("seconds", "s", "How long it lasts."),
        number("pulse", "s", "How often a beam or a field has its effects."),
      }),
    },
    {
      name = "effects", type = "record", list = true, required = true,
      help = "What it does there, in order. One whose number is 0 waits for an upgrade.",
      fields = fields_of(effects, {
        number("damage", nil, "Of a strike or a blast."),
        number("knock", "m/s", "How hard that throws."),
        number("radius", "m", "Of a blast."),
        { name = "sound", type = "asset", kind = "sound", help = "Of a blast." },
        number("slow", "%", "Of a chill.", 80),
        number("burn", nil, "Damage a second."),
        number("pull", "m/s", "Toward where it lands."),
        number("mend", nil, "Health for each worry that it fells."),
      }),
    },
  },
}

define.action {
  name = "learn",
  help = "Teaches Edie a spell.",
  fields = {
    { name = "spell", type = "asset", kind = "spell", help = "Else the one that self stands for." },
  },
  run = function(self, args)
    require("scripts.spells.book").learn(args.spell or self.blackboard.file)
  end,
}
