-- Gets about Sedge by the player's inputs alone.
local village = {}

---@param name string
---@return Entity
local function find(name)
  return expect(world.find(name), name)
end

---Reads up to a question or the end, and fails on a line that no table has.
---@return string[] keys
function village.read()
  local keys = read_dialogue()
  for _, key in ipairs(keys) do expect(texts.has(key) or key:find("{text:"), key) end
  return keys
end

---Has a whole conversation.
---@param name string
---@param ... string the answers to give, in turn
---@return string[] keys all that was said
function village.talk(name, ...)
  interact(find(name))
  local said = village.read()
  for _, key in ipairs({ ... }) do
    answer(key)
    wait_ticks(2)
    if game.dialogue or game:in_cutscene() then
      local more = village.read()
      table.move(more, 1, #more, #said + 1, said)
    end
  end
  return said
end

---Takes a door or a road, and watches the water fall if it does.
---@param way string such as "to_shore"
function village.go(way)
  local exit = find(way)
  local is_north = exit.position.y < 100
  walk_to(exit.position + vec(0, is_north and 14 or -10))
  hold(is_north and "up" or "down")
  wait_for(function() return not exit.alive end)
  release()
  village.settle()
end

---Waits for a scene to fade in, and sits through whatever it begins with.
function village.settle()
  wait(0.4)
  if game:in_cutscene() then village.read() end
end

---From the square to the studio and back, with the brush.
---@param reply "proud"|"afraid"|"blunt"
function village.fetch_brush(reply)
  village.go("to_studio")
  village.talk("umber", reply)
  village.go("to_square")
end

---Takes up Minnow's quest, and comes away with the jar.
---@param reply "admire"|"recoil"
function village.fetch_smudge(reply)
  village.talk("minnow", reply)
  village.go("to_studio")
  village.talk("shelf")
  village.go("to_square")
  village.talk("minnow")
end

---Gets the key from Dame Tench, and follows her in.
function village.enter_loft()
  village.talk("tench")
  wait_for(function() return not world.find("tench") end)
  village.go("to_loft")
end

---Gives Pike's boat its three coats.
function village.paint_boat()
  walk_to(find("boat").position + vec(0, 18))
  press("up", 10)
  for _ = 1, 3 do
    press("swing")
    wait(0.5)
  end
end

local function nearest_bare_board(wren)
  local best, least = nil, math.huge
  for row = 3, 7 do
    for column = 1, 8 do
      local middle = world.cell_middle(column, row) + vec(0, 4)
      local distance = (middle - wren.position):length()
      if not world.tile(column, row, "wash") and distance < least then
        best, least = middle, distance
      end
    end
  end
  return best
end

---Plays a round of whitewash that has just been agreed to: always heads for the nearest bare board.
function village.whitewash()
  local wren, round = find("player"), find("scoreboard").blackboard
  wait_for(function() return not scene.paintable.dry end)
  hold("brush")
  while round.seconds > 0 do
    local board = nearest_bare_board(wren)
    local way = board and board - wren.position or vec(0, 0)
    local across = math.abs(way.x) > math.abs(way.y)
    local direction = across and (way.x < 0 and "left" or "right") or (way.y < 0 and "up" or "down")
    if board then hold(direction) end
    wait_ticks(4)
    release(direction)
  end
  release()
  wait(1)
end

return village
