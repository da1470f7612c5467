return { start = function(self) self.entity.health.max = 10 end }
