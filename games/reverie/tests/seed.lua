---Dreams a seed for a while, and gives the field, the first worries and the first cards.
local function dream(seed)
  game.blackboard.next_seed = seed
  game:go_to_scene({ scene = "scenes/dream.scene.json" })
  wait_for("wave_started")
  local seen = { places = {}, cards = {}, field = {} }
  for index = 1, 2 do
    local place = wait_for("spawn_warned").other.position
    seen.places[index] = { place.x, place.z }
  end
  for column = 0, 15 do seen.field[column + 1] = world.find("quilt"):floor_value(column, 5) end
  require("scripts.glimmers").drop(vec(0, 0, 0), 5)
  wait_for("levelled")
  wait(1)
  seen.cards = screen_text():gsub("Seed %d+", "")
  return seen
end

test("one seed gives one dream, and another seed another", function()
  local first, other, again = dream(4711), dream(4712), dream(4711)
  expect_equal(again, first)
  expect(other.places[1][1] ~= first.places[1][1], "other places")
  expect(other.field[1] ~= first.field[1], "another field")
  expect(other.cards ~= first.cards, "other cards")
end)
