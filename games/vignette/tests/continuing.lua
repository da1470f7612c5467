-- At every checkpoint: play on almost to the next, close the game, continue, and find all as it
-- was. The walk then goes on from there, so every checkpoint leads to the credits.
local island = require("tests.routes.island")

local function places_of(component)
  local places = {}
  for thing in world.each(component) do table.insert(places, thing.position:copy()) end
  table.sort(places, function(a, b) return a.x < b.x or a.x == b.x and a.y < b.y end)
  return places
end

local function survey()
  local doors, openness, switches, found = {}, {}, {}, game.blackboard
  for thing, door in world.each("door") do
    doors[thing.id], openness[thing.id] = door.open, door.openness
  end
  for thing, switch in world.each("switch") do switches[thing.id] = switch.on end
  return {
    chapter = scene.blackboard.chapter,
    doors = doors,
    openness = openness,
    switches = switches,
    boxes = places_of("pushable"),
    collectables = places_of("collectable"),
    counts = { found.coins, found.photographs, found.can_frame, found.can_slide, found.can_resize },
  }
end

local function is_about_to_save()
  local ida = world.find("player").position
  for thing in world.each("trigger") do
    local saves = thing.name == "exit" or thing.name == "checkpoint" and not thing.blackboard.posted
    local way = thing.position - ida
    if saves and math.abs(way.x) < 20 and way.y > -36 and way.y < 84 then return true end
  end
end

---Notes what a leg has changed, so that the test knows that there was something to restore.
local function tally(changed, saved, now)
  for id, open in pairs(now.doors) do
    if open ~= saved.doors[id] then changed.doors = changed.doors + 1 end
    if saved.doors[id] then changed.kept_open = changed.kept_open + 1 end
  end
  for index, place in ipairs(now.boxes) do
    if math.abs(place.x - saved.boxes[index].x) > 9 then changed.boxes = changed.boxes + 1 end
  end
  changed.collectables = changed.collectables + #saved.collectables - #now.collectables
end

local function expect_restored(saved, where)
  local now = survey()
  for _, part in ipairs({ "chapter", "doors", "switches", "collectables", "counts" }) do
    expect_equal(now[part], saved[part], part .. where)
  end
  for id, openness in pairs(saved.openness) do
    expect_near(now.openness[id], openness, 0.2, id .. where) -- one may be on its way
  end
  expect_equal(#now.boxes, #saved.boxes, "boxes" .. where)
  for index, place in ipairs(now.boxes) do
    expect_near(place, saved.boxes[index], 2, "a box" .. where) -- some ride platforms
  end
end

test("every checkpoint restores doors, boxes and finds, and leads to the end", { limit = 144000 },
  function()
    local saved, is_fresh
    local changed = { doors = 0, kept_open = 0, boxes = 0, collectables = 0 }

    local function watch_saves()
      while true do
        wait_for("checkpoint_set", { limit = 144000 })
        saved, is_fresh = survey(), true
      end
    end

    local function walk()
      island.set_out()
      for number, leg in ipairs(island.legs) do
        wait_for(function() return is_fresh end, { limit = 10 })
        is_fresh = false
        race(leg, function() wait_for(is_about_to_save, { limit = 7200 }) end)
        release()
        expect(not is_fresh, "no save in the middle of leg " .. number)
        tally(changed, saved, survey())

        restart()
        choose("continue")
        wait_for(function() return world.find("player") end)
        wait() -- a door that has lost its switches shuts only once they have run
        expect_restored(saved, " before leg " .. number)
        leg()
        release()
      end
    end

    race(walk, watch_saves)
    island.expect_everything_found()
    island.see_the_end()
    expect_above(changed.doors, 5, "doors that had to be put back")
    expect_above(changed.kept_open, 5, "doors that had to be kept open")
    expect_above(changed.boxes, 5, "boxes that had to be put back")
    expect_above(changed.collectables, 100, "finds that had to be put back")
  end)
