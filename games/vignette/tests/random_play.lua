-- On random ground and with random buttons, no body ends a tick inside a solid, and Ida never
-- leaves an active frame.
local dice = require("tests.stage.dice")
local stage = require("tests.stage.stage")

local roll = dice.roll

local SEEDS, WORLDS, TICKS = 3, 10, 250 -- worlds for each seed, and ticks for each world

local function chance(share) return dice.share() < share end

local function free_place(width, height)
  while true do
    local x, y = roll(30, 510) + roll(0, 3) / 4, roll(45, 230)
    local min, max = vec(x - width / 2, y - height), vec(x + width / 2, y)
    if not world.overlap_box(min, max)[1] then return vec(x, y) end
  end
end

---Tries to toss a box into the frame, or across or just outside its edges; often near the bottom.
local function drop_box(frame)
  local x = roll(frame.min.x - 12, frame.max.x + 12)
  local y = roll(chance(0.5) and frame.min.y or frame.max.y - 9, frame.max.y + 12)
  local place, on_stage = vec(x, y), x > 18 and x < 522 and y > 18 and y < 234
  if on_stage and not world.overlap_box(place - vec(9, 18), place + vec(9, 0))[1] then
    local box = world.spawn("prefabs/box.prefab.json", place)
    box.body.velocity = vec(roll(-150, 150), roll(-200, 100))
  end
end

---Tiles within a wall, solids off the grid, one-way lifts, and shutters that come and go.
local function build(ida)
  for thing in world.each("solid") do thing:despawn() end
  local density = 0.02 + 0.16 * dice.share()
  for column = 0, stage.COLUMNS - 1 do
    for row = 0, stage.ROWS - 1 do
      local border = column % (stage.COLUMNS - 1) == 0 or row % (stage.ROWS - 1) == 0
      local tile = chance(density) and ({ "#", "#", "I", "-" })[roll(1, 4)] or nil
      world.set_tile(column, row, border and "#" or tile)
    end
  end
  local shutters = {}
  for index = 1, 9 do
    local size = vec(roll(2, 40), roll(2, 30))
    local place = free_place(size.x, size.y)
    local solid = stage.solid(place.x, place.y, { size = size, one_way = index <= 3 })
    if index <= 3 then
      solid:add("waypoints", { points = { { roll(-70, 70), roll(-50, 50) } } })
    elseif index <= 6 then table.insert(shutters, { solid = solid, size = size }) end
  end
  ida.transform.position, ida.body.velocity = free_place(10, 24), vec(0, 0)
  -- A small frame has its edges met more often.
  ida.viewfinder.size = chance(0.25) and { 90, 72 } or { roll(20, 60), roll(28, 72) }
  return shutters
end

local function work(shutter)
  local solid, size = shutter.solid, shutter.size
  local base = solid.position - vec(size.x / 2, 0)
  if solid.solid then solid:remove("solid")
  elseif not world.overlap_box(base - vec(0, size.y), base + vec(size.x, 0))[1] then
    solid:add("solid", { size = size })
  end
end

-- For each button, the chances in a tick that it goes down and that it comes up.
local HABITS = {
  up = { 0.02, 0.06 }, down = { 0.02, 0.06 },
  jump = { 0.05, 0.1 }, grab = { 0.03, 0.03 },
  frame = { 0.3, 0.012 }, slide = { 0.012, 0.06 }, resize = { 0.008, 0.06 },
}

local function mash()
  if chance(0.03) then
    release("left")
    release("right")
    if chance(0.9) then hold(chance(0.5) and "left" or "right") end
  end
  for button, habit in pairs(HABITS) do
    if not input.held(button) then
      if chance(habit[1]) then hold(button) end
    elseif chance(habit[2]) then release(button) end
  end
end

---A box that rides a lift can ram her out through a blocked edge, which ends the frame.
local function is_rammed(ida)
  local min, max = ida:corners()
  for _, hit in ipairs(world.overlap_box(min - vec(2, 2), max + vec(2, 2), { ignored = ida })) do
    if hit.entity and hit.entity.wraps then return true end
  end
end

---Checks the tick that has just ended, and counts what happened in it. `old` is the frame before.
local function judge(ida, old, seen, where)
  for thing in world.each("body") do
    assert(stage.is_free(thing), where .. ": a body is in a solid")
  end
  local frame, x, y = ida.viewfinder, ida.position.x, ida.position.y - 12
  if frame.mode == "off" then
    local broke = old and input.held("frame")
    assert(not broke or is_rammed(ida), where .. ": the frame has ended by itself")
    return
  end
  local min, max, corner, view = frame.min, frame.max, world.view()
  assert(x >= min.x and x <= max.x and y >= min.y and y <= max.y, where .. ": she has left it")
  assert(max.x - min.x >= 10 and max.y - min.y >= 24, where .. ": it is smaller than she is")
  assert(min.x >= corner.x and min.y >= corner.y and max.x <= corner.x + view.x
    and max.y <= corner.y + view.y, where .. ": it is off the screen")

  local function count(what, happened) seen[what] = (seen[what] or 0) + (happened and 1 or 0) end
  local moved = old and (min - old.min):length() + (max - old.max):length() > 0
  count("slid", moved and frame.mode == "slide")
  count("resized", moved and frame.mode == "resize")
  count("walled", ida.body.wall ~= 0 and (x - 5 == ida.fence.min.x or x + 5 == ida.fence.max.x))
  count("stood on the edge", ida.body.material == "frame")
  return { min = min:copy(), max = max:copy() }
end

-- The least that each world must see, on average over all seeds, or the test would prove little.
local LEAST = {
  slid = 5, resized = 5, walled = 3, ["stood on the edge"] = 1, paused = 0.3,
  ["wrapped along x"] = 0.35, ["wrapped along y"] = 0.25, ["box wrapped"] = 0.25,
}

local function play_world(ida, seen, name)
  release()
  wait()
  local shutters, frame = build(ida), nil
  for tick = 1, TICKS do
    mash()
    if chance(0.05) then work(shutters[roll(1, #shutters)]) end
    if frame and chance(0.25) then drop_box(frame) end
    wait()
    frame = judge(ida, frame, seen, ("%s, tick %d"):format(name, tick))
  end
  if not frame then return end
  press("menu")
  choose("resume")
  wait_ticks(2)
  assert(ida.viewfinder.mode == "off", name .. ": the frame has outlasted a pause")
  judge(ida, nil, seen, name .. ", after a pause")
  seen.paused = (seen.paused or 0) + 1
end

test("random play keeps the rules, on three seeds", { scene = stage.scene }, function()
  stage.unlock()
  local ida, seen = world.find("player"), {}
  scene:on("wrapped", function(event)
    -- By the tick's end the engine would have put it out again, and hidden the fault.
    assert(stage.is_free(event.entity), "a body has wrapped into a solid")
    local axis = (event.detail == "left" or event.detail == "right") and "x" or "y"
    local what = event.entity == ida and "wrapped along " .. axis or "box wrapped"
    seen[what] = (seen[what] or 0) + 1
  end)
  for seed = 1, SEEDS do
    dice.seed(seed)
    for number = 1, WORLDS do play_world(ida, seen, ("seed %d, world %d"):format(seed, number)) end
  end
  print(seen)
  for what, least in pairs(LEAST) do expect_above(seen[what] or 0, least * SEEDS * WORLDS, what) end
end)
