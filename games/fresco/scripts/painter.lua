-- Wren's brush: `brush` trails it over the floor, and `swing` paints what stands before her.
local paint = require("scripts.paint")

local painter = {}

local CELL = 16
local OVERHEAD = vec(0, -20)
local SCALE = { 0, 2, 4, 7, 9, 12, 9, 7, 4, 2 } -- the semitones that a stroke sings, cell by cell

-- Nil while she has no brush, or it is clean.
local function pigment_in_hand()
  local pigment = game.blackboard.pigment
  return game:flag("has_brush") and paint.tiles[pigment] and pigment or nil
end

function painter:set_down(pigment)
  local cell, layer = paint.cell_under(self.entity), paint.layer_for(pigment)
  self.stroke = { cell = cell, layer = layer, pigment = pigment, length = 0 }
  self.entity.top_down.grid = CELL
  paint.dab(cell, pigment, layer)
  self.entity:send("set_down")
end

function painter:trail()
  local wren, stroke = self.entity, self.stroke
  local cell = paint.cell_under(wren)
  if cell.column == stroke.cell.column and cell.row == stroke.cell.row then return end
  local result = paint.drag(stroke.cell, cell, stroke.pigment, stroke.layer)
  stroke.cell = cell
  if not result then return end
  if result == "joined" then
    local semitones = SCALE[stroke.length % #SCALE + 1]
    wren:play_sound("sounds/ruin/stroke.synth.json", { pitch = 2 ^ (semitones / 12) })
    wren:burst({ count = 3, sheet = "art/splashes.pixels.json", clip = "speck_" .. stroke.pigment,
      speed = 40, life = 0.3, offset = { 0, -4 }, end_color = "#fff" })
  else
    wren:play_sound("sounds/ruin/rub.synth.json")
  end
  stroke.length = stroke.length + 1
  wren:send("painted", { detail = stroke.pigment })
end

-- A menu takes the buttons away. Where a stroke must be unbroken, she then stands with the brush
-- on the floor until its button is held again.
function painter:rest()
  local wren = self.entity
  if self.resting or not (self.stroke and scene.puzzle and scene.puzzle.kind == "stroke") then
    return
  end
  local hint = world.spawn("prefabs/ruin/go_on.prefab.json", vec(0, 0))
  self.resting = { speed = wren.top_down.speed, hint = hint }
  wren.top_down.speed = 0
end

function painter:end_rest()
  if not self.resting then return end
  self.entity.top_down.speed = self.resting.speed
  self.resting.hint:despawn()
  self.resting = nil
end

function painter:start()
  scene:on("screen_opened", function() self:rest() end)
end

function painter:lift()
  local stroke = self.stroke
  if not stroke then return end
  self:end_rest()
  self.stroke = nil
  self.entity.top_down.grid = 0
  paint.lift(stroke.cell, stroke.layer)
  if stroke.length > 0 then self.entity:send("lifted") end
end

-- A dry brush leaves no mark, so she shows that she has noticed.
function painter:scrape()
  local wren = self.entity
  if self.wonder and self.wonder.alive then
    self.wonder.transform.position = wren.position + OVERHEAD
  elseif paint.takes(paint.cell_under(wren)) then
    self.wonder = world.spawn("prefabs/ruin/puzzled.prefab.json", wren.position + OVERHEAD)
    wren:play_sound("sounds/ruin/rub.synth.json", { pitch = 0.6 })
  end
end

function painter:swing(pigment)
  local wren, bristles = self.entity, world.find("bristles") --[[@as Entity]]
  local facing = wren.body.facing
  local view = facing.x ~= 0 and "" or facing.y < 0 and "_up" or "_down"
  self.swinging = true
  wren:animate("swing" .. view)
  wren:play_sound("stock/sounds/swing.synth.json", { pitch_variation = 2 })
  bristles:animate((pigment or "chalk") .. view)
  bristles.sprite.flip_x, bristles.sprite.visible = facing.x < 0, pigment ~= nil
  bristles.hitbox.type, bristles.hitbox.active = pigment or "none", true
  wait(0.2)
  bristles.sprite.visible, bristles.hitbox.active = false, false
  wait(0.1)
  self.swinging = false
end

function painter:update()
  local wren, pigment = self.entity, pigment_in_hand()
  local able = game:flag("has_brush") and not wren.health.dead and not self.swinging
  local swings = able and input.pressed("swing")
  local reeling = wren.knockback.ticks_left > 0
  if input.pressed("brush") then self:end_rest() end
  local trails = able and (self.resting or input.held("brush")) and not swings and not reeling
    and scene.paintable ~= nil and not scene.paintable.dry

  wren.health.invulnerable = game:in_cutscene() or game.dialogue ~= nil
  if self.stroke and not (trails and self.stroke.pigment == pigment) then self:lift() end
  if swings then wren:start(self.swing, self, pigment) end
  if self.stroke then
    self:trail()
  elseif trails and pigment then
    self:set_down(pigment)
  elseif trails then
    self:scrape()
  end
  wren.sprite.sheet = self.stroke and "art/wren_trailing.pixels.json"
    or pigment and "art/wren.pixels.json"
    or game:flag("has_brush") and "art/wren_dry.pixels.json" or "art/wren_unarmed.pixels.json"
end

local function pose(wren, clip)
  wren.animator.active = false
  wren:animate(clip)
end

function painter:on_died()
  local wren = self.entity
  cutscene(function()
    wait(0.3)
    pose(wren, "fainted")
    wren:play_sound("stock/sounds/lose.synth.json")
    wait(1.2)
  end, { skippable = false })
  wren:heal()
  wren:remove("hurtbox")
  wren:go_to_scene({ arrive_at = game.blackboard.entrance, fade = 0.4 })
end

-- A wing's last floor gives her a pigment, which is the event's detail.
function painter:on_rewarded(event)
  local wren, pigment = self.entity, event.detail
  cutscene(function()
    wait(1.5)
    game.blackboard.pigment = pigment
    pose(wren, "prize")
    local pot = world.spawn("prefabs/ruin/prize.prefab.json", wren.position)
    pot:animate(pigment)
    wait(1)
    game:say("ruin.won." .. pigment)
    pot:despawn()
    wren.animator.active = true
  end, { skippable = false })
end

return painter
