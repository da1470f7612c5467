-- Builds a small level for a test of the rules. After that, the test only presses buttons.
local stage = { scene = "tests/stage/stage.scene.json", COLUMNS = 30, ROWS = 14, TILE = 18 }

local function base_of(column, row) return vec(column + 0.5, row + 1) * stage.TILE end

---Draws rows from the stage's cell `left`, `top` on: tiles, "P" for Ida and "B" for a box.
---Gives Ida and the boxes, in reading order.
function stage.draw(rows, left, top)
  local ida, boxes = world.find("player"), {}
  for y, line in ipairs(rows) do
    for x = 1, #line do
      local column, row, cell = left + x - 1, top + y - 1, line:sub(x, x)
      if cell == "P" then ida.transform.position = base_of(column, row)
      elseif cell == "B" then
        table.insert(boxes, world.spawn("prefabs/box.prefab.json", base_of(column, row)))
      elseif cell ~= "." then world.set_tile(column, row, cell) end
    end
  end
  return ida, table.unpack(boxes)
end

function stage.unlock()
  local flags = game.blackboard
  flags.can_frame, flags.can_slide, flags.can_resize = true, true, true
end

---Draws rows so that Ida's feet are at 225, 144, unlocks everything and lets it settle. A frame
---that she calls up there is from 180, 90 to 270, 162: two cells to each side of her, three rows of
---air and one of ground.
function stage.set(rows)
  stage.unlock()
  for y, line in ipairs(rows) do
    local x = line:find("P")
    if x then
      local cast = table.pack(stage.draw(rows, 13 - x, 8 - y))
      wait_ticks(2)
      return table.unpack(cast)
    end
  end
end

---A solid that is no tile, standing on x, y.
function stage.solid(x, y, fields)
  local solid = world.spawn(nil, { x, y })
  solid:add("solid", fields)
  return solid
end

---Whether a body is in no solid but its own.
function stage.is_free(thing)
  local min, max = thing:corners()
  return world.is_free(min, max, { ignored = thing })
end

---From now on, counts an entity's events of one name in the table's `count`.
function stage.tally(entity, name)
  local tally = { count = 0 }
  entity:on(name, function() tally.count = tally.count + 1 end)
  return tally
end

return stage
