local bosses = require("tests.routes.bosses")
local fighting = require("tests.routes.fighting")

local STAGE = { scene = "tests/stage/foes.scene.json" }
local ARENAS = {
  { id = "plumb", door = { 9, 0, -1 }, way_on = { 9, -20 }, part = "weight" },
  { id = "mainspring", door = { -1, 0, -27 }, way_on = { -20, -27 }, part = "spring" },
  { id = "sweep", door = { -27, 0, -17 }, way_on = { -27, 2 }, part = "hand" },
}

local function hero() return world.find("player") end

local function enter(arena)
  hero().transform.position = vec(table.unpack(arena.door))
  wait_ticks(3)
  return world.find(arena.id .. "/warden")
end

local function wake(arena)
  local warden = enter(arena)
  walk_to(warden.position:copy(), { within = 5.5 })
  wait_for("state_entered", warden, "stalk")
  return warden
end

for _, arena in ipairs(ARENAS) do
  local name = "the " .. arena.id

  test(name .. " is beaten by its trick, and stays so after a death", STAGE, function()
    hero():give("grapple")
    enter(arena)
    wait_for(function() return not hero():in_cutscene() end)
    local harm = 0
    hero():on("damaged", function(event) harm = harm + event.amount end)
    bosses["beat_" .. arena.id]()
    expect_below(harm, 3, "the harm that she took")
    walk_to(arena.way_on)
    hero():damage({ amount = 99 })
    wait_for("scene_started")
    wait_ticks(3)
    expect_equal(rooms.current(), arena.id)
    expect(hero():has_item(arena.part))
    expect(not world.find(arena.id .. "/warden") and not world.find(arena.id .. "/prize"))
  end)

  test(name .. " shows its attack and hurts, and a death resets it", STAGE, function()
    local warden = wake(arena)
    expect(not world.find(arena.id .. "/way_in").blackboard.open, "the way back is shut")
    wait_for("state_entered", warden, "warn")
    expect_near(world.find("warden_bar"), vec(0, 0, 0), 0, "the bar, whose place shifts it")
    wait(0.8)
    expect_equal(hero().health.current, 6)
    wait_for("damaged", hero())
    warden.health.current, warden.blackboard.round = 8, 2
    hero().health.current = 0
    wait_for("scene_started")
    warden = enter(arena)
    expect(warden:in_state("asleep"))
    expect_equal({ warden.health.current, warden.blackboard.round }, { 12, 1 })
    expect(world.find(arena.id .. "/way_in").blackboard.open, "the way in is open")
  end)

  test(name .. " cannot be beaten by blows alone, and hints at its trick", STAGE, function()
    local warden = wake(arena)
    hero().health.invulnerable = true
    race(function() wait_for("timer_ended", warden, "hint", { limit = 2400 }) end, function()
      while true do
        fighting.steer(warden.position - hero().position)
        press("attack", 5)
        press("jump", 5)
      end
    end)
    wait(0.5)
    expect_text(warden.blackboard.hint:sub(1, 12))
    expect_equal(warden.health.current, 12)
  end)
end

test("a shut sluice spares the plumb, which later sends out waves", STAGE, function()
  local plumb = wake(ARENAS[1])
  plumb.blackboard.round = 2
  walk_to("west_sluice")
  wait_for("state_entered", plumb, "warn")
  walk_to(world.find("middle").position:copy())
  wait_for("state_entered", plumb, "recover")
  expect(world.find("wave"))
end)

test("a bell out of turn undoes the sweep's count", STAGE, function()
  local sweep = wake(ARENAS[3])
  sweep.blackboard.round, hero().health.invulnerable = 2, true
  for _, blow in ipairs({ { "two", 1 }, { "four", 0 } }) do
    local bell = world.find("sweep/" .. blow[1])
    walk_to(bell, { within = 1.8 })
    fighting.swing_at(bell)
    wait(0.5)
    expect_equal(sweep.blackboard.rung, blow[2])
  end
end)
