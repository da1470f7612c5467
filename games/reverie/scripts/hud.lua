-- The script of ui/hud.prefab.json. It looks at the dream ten times a second and tweens whatever
-- has changed, which costs far less than easing every bar in every tick.
local book = require("scripts.spells.book")
local hints = require("scripts.hints")
local profile = require("scripts.profile")

local hud = {}

local LOOK_EVERY = 0.1 -- seconds

local function ease(self, name, share, seconds, curve)
  if self.shown[name] == share then return end
  local from = self.shown[name] == nil and share or nil
  self.shown[name] = share
  world.find(name):tween("bar.value", {
    from = from, to = math.max(share, 0), seconds = seconds, ease = curve or "cubic_out",
  })
end

local function show_edie(self, edie)
  local health, values, words = edie.health, edie.blackboard, self.entity.blackboard
  ease(self, "health_left", health.current / health.max, 0.15)
  ease(self, "health_lost", health.current / health.max, 0.6, "cubic_in")
  ease(self, "glimmers_got", values.glimmers / values.needed, 0.3)
  words.life, words.level = math.ceil(health.current), values.level
end

local function show_blink(self, edie)
  local ticks_left = 0
  for _, timer in ipairs(edie.timers or {}) do
    if timer.name == "blink" then ticks_left = timer.ticks end
  end
  ease(self, "blink_ready", 1 - ticks_left / (60 * edie:stat("blink_time")), LOOK_EVERY, "linear")
  self.blink.widget.opacity = ticks_left > 0 and 0.5 or 1
  self.blink.widget.visible = edie:stat("unblinking") == 0
end

local function show_spells(self)
  if self.spells == #book.known then return end
  local rows = {}
  for index, spell in ipairs(book.known) do
    rows[index] = { key = spell.key, icon = spell.icon, color = spell.color }
  end
  self.spells, world.find("spells").list.rows = #rows, rows
end

local function show_mare(self)
  local mare = world.find("mare")
  self.mare_bar.widget.visible = mare ~= nil
  if mare then ease(self, "mare_left", mare.health.current / mare.health.max, 0.3) end
end

-- Her health and spells bear on the choice of a card; the rest would only lie under its words.
local function make_way(self)
  local covered = world.find("cards") ~= nil
  if covered == self.covered then return end
  self.covered = covered
  for _, name in ipairs({ "middle", "progress" }) do
    world.find(name):tween("widget.opacity", { to = covered and 0 or 1, seconds = 0.15 })
  end
end

local function chime(self, wave)
  local banner = world.find("chime")
  self.entity.blackboard.hour = profile.hour(wave)
  banner:tween("widget.offset.y", { from = 6, to = 0, seconds = 1, ease = "cubic_out" })
  banner:tween("widget.opacity", { to = 1, seconds = 0.6 })
  banner:after(2, function() banner:tween("widget.opacity", { to = 0, seconds = 0.8 }) end)
end

function hud:start()
  local edie = world.find("player")
  self.shown, self.blink, self.mare_bar = {}, world.find("blink"), world.find("mare_bar")
  world.find("night"):on("wave_started", function(event) chime(self, event.amount) end)
  if not game.blackboard.hinted then edie:start(hints.teach, self.entity) end
  while true do
    show_edie(self, edie)
    show_blink(self, edie)
    show_spells(self)
    show_mare(self)
    make_way(self)
    wait(LOOK_EVERY)
  end
end

return hud
