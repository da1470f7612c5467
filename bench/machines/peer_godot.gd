# A node for each entity, with an enum and a match.
extends Node2D

var guards := []


class Guard:
	extends Node2D
	enum { WAIT, MOVE, HURT }
	var start: Vector2
	var speed: float
	var ticks_left: int
	var state: int = WAIT
	var health := 100

	func _physics_process(delta: float) -> void:
		if state == MOVE:
			position.x += speed * delta
		ticks_left -= 1
		if ticks_left > 0:
			return
		match state:
			WAIT:
				state = MOVE
				ticks_left = 60
			MOVE:
				state = HURT
				ticks_left = 15
				health -= 1
			HURT:
				state = WAIT
				ticks_left = 30
				speed = -speed


func _ready() -> void:
	for start in preload("res://files.gd").starts():
		var guard := Guard.new()
		guard.start = Vector2(start[0], start[1])
		guard.position = guard.start
		guard.speed = start[2]
		guard.ticks_left = int(start[3])
		add_child(guard)
		guards.append(guard)


func check() -> float:
	var sum := 0.0
	for guard in guards:
		sum += guard.position.distance_to(guard.start) + 100 - guard.health
	return sum / guards.size()
