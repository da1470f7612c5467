-- The whole game, from the title to the credits, by the player's inputs alone.
local island = require("tests.routes.island")

test("from the title to the credits, with every coin and photograph", { limit = 72000 }, function()
  island.set_out()
  for _, leg in ipairs(island.legs) do
    leg()
    release()
  end
  island.expect_everything_found()
  island.see_the_end()
end)
