local tally = require("scripts.tally")

define.component {
  name = "lantern",
  formerly = "torch",
  fields = {
    { name = "oil", type = "number", persistent = true, formerly = "fuel" },
    { name = "flicker", type = "number" },
  },
}

define.action { name = "tally", run = function() tally.count = tally.count + 1 end }
