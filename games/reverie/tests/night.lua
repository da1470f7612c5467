local ring = require("tests.support.ring")

---The night of a practice scene, whose worries are removed as they come, and listed by wave.
local function watch_the_night()
  local night, born = world.spawn("prefabs/worries/night.prefab.json", vec(0, 0, 0)), {}
  night:on("wave_spawned", function(event)
    born[event.amount] = born[event.amount] or {}
    table.insert(born[event.amount], { kind = event.other.name, at = event.other.position:copy() })
    event.other:despawn()
  end)
  return night, born
end

test("twelve waves bring one new kind at a time, and find room with Edie in a corner",
  { scene = ring.practice.scene, limit = 45000 }, function()
    local edie = world.find("player")
    edie.transform.position = vec(15.5, 0, 15.5)
    world.find("quilt"):remove("script") -- the unease is most of an empty tick's cost
    local night, born = watch_the_night()
    wait_for(function() return born[12] end, { limit = 45000 })
    expect_equal(night.spawner.total, 12)
    local first = {}
    for wave, worries in ipairs(born) do
      for _, worry in ipairs(worries) do
        first[worry.kind] = first[worry.kind] or wave
        expect_below(math.max(math.abs(worry.at.x), math.abs(worry.at.z)), 16)
        expect_above((worry.at - edie.position):length(), 4.9)
      end
    end
    expect_equal(first, { fret = 1, doubt = 2, whisper = 3, sheep = 5, grudge = 7, mare = 12 })
  end)

test("a worry is tougher, and hurts more, the later it is born", ring.practice, function()
  local night, last = watch_the_night(), nil
  for wave = 3, 11, 4 do
    night:start_wave({ wave = wave })
    local fret = ring.worry("fret", 15, 15)
    if last then
      expect_above(fret.health.current, 1.2 * last.health.current)
      expect_above(fret:stat("damage"), last:stat("damage"))
    end
    last = fret
  end
end)
