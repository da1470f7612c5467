local numbers = require("scripts.numbers")
local range = require("tests.support.range")
local ring = require("tests.support.ring")

local function on_show()
  local found = {}
  for label in world.each("lifetime") do
    local text = label.text
    if text and text.visible then
      local amount, top = math.floor(label.blackboard.amount), world.to_screen(label.position)
      found[#found + 1] = {
        amount = amount, x = top.x + text.offset.x, y = top.y + text.offset.y + text.size / 2,
        width = #tostring(amount) * 0.64 * text.size + 2, height = 0.8 * text.size,
      }
    end
  end
  return found
end

test("damage numbers in a huddle never touch, and the greatest is shown", ring.practice, function()
  local dummies, most = {}, 0
  for index = 1, 12 do dummies[index] = range.dummy(4 + index % 4 * 0.5, index // 4 * 0.5) end
  for tick = 1, 90 do
    numbers.show(dummies[1 + tick * 5 % 12], 1 + tick * tick % 61)
    wait()
    local all = on_show()
    most = math.max(most, #all)
    for index, one in ipairs(all) do
      for other = 1, index - 1 do
        local it = all[other]
        expect(2 * math.abs(one.x - it.x) > one.width + it.width
          or 2 * math.abs(one.y - it.y) > one.height + it.height, "they are apart")
      end
    end
  end
  expect_above(most, 4)
  numbers.show(range.dummy(5, 0.5), 500)
  local greatest = 0
  for _, one in ipairs(on_show()) do greatest = math.max(greatest, one.amount) end
  expect_equal(greatest, 500)
end)
