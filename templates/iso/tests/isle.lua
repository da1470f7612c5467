local on_isle = { scene = "scenes/isle.scene.json" }

local function throw_at(target, options)
  aim_at(target, options)
  press("attack")
  wait(0.3)
end

local function nearby_gloom()
  for other in world.each("body") do
    local way = other.position - world.find("player").position
    if other.name == "gloom" and way:length() < 4 then return other end
  end
end

local function fight_to(place)
  repeat
    while nearby_gloom() do throw_at(nearby_gloom()) end
    walk_to(place, { stop_if = nearby_gloom })
  until not nearby_gloom()
end

test("from the title, all four lanterns can be lit", function()
  choose("new_game")
  wait_for(function() return world.find("player") end)
  wait(1)
  throw_at("east")
  throw_at("south")
  fight_to({ 3.5, 9 })
  throw_at("high")
  press("turn_left")
  press("turn_left")
  fight_to({ 3, 7 })
  fight_to({ 2.6, 4.5 })
  throw_at("hidden")
  wait(3)
  expect_text("The isle is lit!")
end)

test("the right stick aims true, however the camera is turned", on_isle, function()
  press("turn_right")
  wait_for("camera_turned")
  wait(0.1)
  throw_at("east", { stick = true })
  wait(0.3)
  expect_equal(game.blackboard.lit, 1)
end)

test("the hero faces the pointer while it walks away", on_isle, function()
  local player = world.find("player")
  point_to({ 14, 0.64, 9 })
  press("left", 10)
  expect_equal(player.aim.by, "pointer")
  expect_near(player.orientation.turn, 90, 10)
  expect_below(player.position.x, 8.7)
end)

test("a fall leads back to the start", on_isle, function()
  walk_to({ 10.5, 17 })
  press("down", 40)
  wait_for("entered", world.find("abyss"))
  wait(0.5)
  expect_near(world.find("player"), world.find("start"), 1)
end)
