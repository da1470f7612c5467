-- The whole game by a player's inputs alone. It is this file's only test, so that it can be
-- recorded: `make run` and the benchmark play the recording.
local cistern = require("tests.routes.cistern")
local common = require("tests.routes.common")
local hub = require("tests.routes.hub")
local loft = require("tests.routes.loft")
local works = require("tests.routes.works")

local function expect_every_find()
  for _, set in ipairs({ "ferryman", "smith", "stargazer" }) do
    for _, slot in ipairs({ "head", "body", "legs" }) do
      expect(game:has_item(set .. "_" .. slot), set .. "_" .. slot)
    end
    expect(game:flag("memory_" .. set), "the memory of the " .. set)
  end
  for _, region in ipairs({ "hub", "cistern", "works", "loft" }) do
    for page = 1, 2 do
      local flag = ("page_%s_%d"):format(region, page)
      expect(game:flag(flag), flag)
    end
  end
  expect_equal(common.hero().health.max, 14, "health, with four more hearts")
end

test("from the title to One Minute More, with every find", { limit = 72000 }, function()
  hub.start()
  hub.finds()
  cistern.main(true)
  works.main(true)
  hub.finds()
  cistern.later()
  loft.main(true)
  expect_every_find()
  expect_equal(hub.finish(), "one_minute_more")
  wait(2)
  expect(world.find("title_screen"), "the title, after the credits")
end)
