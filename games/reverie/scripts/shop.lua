-- The script of ui/bedside.prefab.json, and what its buttons do.
local bedroom = require("scripts.bedroom")
local comforts = require("scripts.comforts")

local shop = {}

local TIPS = { sleep = "shop.about_sleep", seed = "shop.about_seed" }

local function row_of(comfort)
  local rank, cost = comforts.rank(comfort), comforts.cost(comfort)
  local words = "comforts." .. comfort.key
  local row = {
    key = comfort.key, rank = rank, ranks = #comfort.costs, cost = cost or 0,
    title = words .. ".name", about = words .. ".about", effect = words .. ".effect",
    now = comforts.describe(comfort, rank), after = comforts.describe(comfort, rank + 1),
    price = "shop.sold_out", change = "shop.all",
  }
  if cost then
    row.price = cost <= game.blackboard.sand and "shop.price" or "shop.too_dear"
    row.change = rank == 0 and "shop.first" or "shop.more"
  end
  return row
end

local function restock()
  local rows = {}
  for index, comfort in ipairs(comforts.all()) do rows[index] = row_of(comfort) end
  world.find("wares").list.rows = rows
end

local function refuse(widget)
  widget:play_sound("sounds/ui_cancel.synth.json", { bus = "ui" })
  widget:tween("widget.offset.x", { from = 4, to = 0, seconds = 0.4, ease = "elastic_out" })
end

function shop.start()
  restock()
end

-- A tip takes the place of the last comfort's description while the focus is off the list.
function shop:update()
  local focus = self.entity.screen.focus
  if focus then self.entity.blackboard.tip = TIPS[focus.name or ""] or "" end
end

---@param row Entity
function shop.buy(row)
  local comfort = comforts.find(row.blackboard.key)
  if not comforts.buy(comfort) then return refuse(row) end
  scene:play_sound("sounds/buy.synth.json", { bus = "ui" })
  bedroom.present(comfort)
  restock()
end

---Closes the screen, unless what has been typed is no seed.
---@param button Entity
function shop.sleep(button)
  local field = world.find("seed")
  local typed = (field.text_field.value or ""):match("^%s*(.-)%s*$")
  local seed = typed:match("^%d+$") and tonumber(typed) or 0
  if typed ~= "" and seed == 0 then
    game:notify("shop.bad_seed")
    return refuse(field)
  end
  game.blackboard.next_seed = seed
  button:close_screen()
end

return shop
