return {
  [2] = function(save)
    local values = save.game.blackboard
    values.coins, values.pennies = values.pennies // 100, nil
    if save.scene == "court.scene.json" then save.scene = "yard.scene.json" end
  end,
}
