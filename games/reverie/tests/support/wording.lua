-- How a player would read each line of a card: which stat it speaks of, and by how much. This is
-- written apart from the tables and the texts, so that it can disagree with them.
local wording = {}

-- N is the number. A line without one turns a drawback on.
local SPELL = {
  damage = "+N% damage", rate = "+N% casting speed", radius = "+N% blast radius",
  size = "+N% width", seconds = "+N% duration",
  count = { "+N shot", "+N link", "+N orb", "+N beam", "+N companion" },
  pierce = { "Flies on through N more worry", "Flies on through N more worries" },
  leap = "Leaps N m further", length = "Reaches N m further",
  burn = "Sets worries alight, for +N damage a second", slow = "Chills worries: +N% slower",
  pull = "Drags worries to its middle: +N pull", mend = "+N health for each worry that it fells",
}
local EDIE = {
  power = "+N% damage for all spells", haste = "+N% casting speed for all spells",
  area = "+N% width of blasts, orbs, beams and fields",
  duration = "+N% duration for all spells that last",
  extra = "+N of every shot, link, orb, beam and companion", speed = "+N% running speed",
  max_health = "+N greatest health", pickup = "Glimmers come from N m further",
  regain = "+N health a second", armour = "Each blow hurts N less",
  luck = "+N luck, for rarer cards", blink_time = "She can blink again N s sooner",
  slots = "Room for N more spell",
  rooted = "she cannot move while she casts", restless = "she cannot cast while standing still",
  single_minded = "while she casts, unaimed spells wait", unblinking = "she can no longer blink",
  blink_toll = "each blink costs her N more health",
  scorch = "her own blasts cost her N more health",
  short_sighted = "all damage falls by N% a metre from her",
  far_sighted = "all damage falls by N% within four metres", fading = "glimmers fade after N s",
}
local IS_A_PERCENTAGE = { slow = true, short_sighted = true, far_sighted = true }

wording.stats = { spell = SPELL, edie = EDIE }

---Gives whose stat a line is about, the stat, and the change; a share of the base if `relative`.
function wording.read(line)
  line = line:gsub("\u{a0}", " ") -- which keeps a unit beside its number
  local shape, number = line:gsub("%d[%d.]*", "N"), tonumber(line:match("%d[%d.]*") or 1)
  for whose, stats in pairs(wording.stats) do
    for stat, forms in pairs(stats) do
      for _, form in ipairs(type(forms) == "table" and forms or { forms }) do
        if shape == form or shape == form .. "s" then
          local relative = line:find("%%") and not IS_A_PERCENTAGE[stat]
          local by = line:find("sooner") and -number or relative and number / 100 or number
          return { whose = whose, stat = stat, by = by, relative = relative }
        end
      end
    end
  end
  error("nobody could read this line: " .. line)
end

return wording
