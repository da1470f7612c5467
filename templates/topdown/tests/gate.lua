local function push_at_the_gate()
  local gate = world.find("gate")
  walk_to(gate.position + vec(0, 32))
  hold("up")
  return world.find("player"), gate
end

test("the gate stays shut without the key", function()
  local hero, gate = push_at_the_gate()
  wait(3)
  expect(gate.text.visible, "its hint")
  expect_above(hero.position.y, gate.position.y, "the hero's place")
end)

test("the controls rest while the key opens the gate", function()
  game.blackboard.has_key = true
  local hero, gate = push_at_the_gate()
  wait_for(function() return world.find("caption") end)
  local place = hero.position:copy()
  wait(3)
  expect_near(hero, place, 0, "the hero, with up held")
  expect_equal(gate.sprite.clip, "open_gate")
  wait_for(function() return hero.position.y < gate.position.y - 16 end)
end)
