-- A comfort is a file, comforts/NAME.comfort.json. Its words are the texts comforts.NAME, and its
-- rank is the value comfort.NAME, which game.json must list in the profile.
define.asset {
  name = "comfort",
  help = "Something that sand buys, which helps Edie in every dream after.",
  fields = {
    { name = "order", type = "integer", help = "In the shop, the lower comes first." },
    { name = "stat", type = "text", required = true, help = "Which of Edie's it changes." },
    { name = "add", type = "number", help = "For each rank." },
    { name = "percent", type = "number", help = "For each rank." },
    {
      name = "costs", type = "integer", list = true, required = true, range = { 1, 9999 },
      help = "In sand, one for each rank.",
    },
    { name = "model", type = "asset", kind = "model", required = true, help = "For the bedroom." },
    { name = "motion", type = "text", help = "One of the model's animations." },
    { name = "at", type = "vector", unit = "m", help = "Its place in the bedroom." },
    { name = "turn", type = "number", unit = "degrees", help = "Which way it faces." },
    { name = "replaces", type = "text", help = "The name of what leaves the room as it comes." },
  },
}
