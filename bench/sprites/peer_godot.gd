# One MultiMesh, which Godot's manual recommends for thousands of like things.
extends Node2D

var starts: Array = preload("res://files.gd").starts()
var places := []
var velocities := []
var multimesh := MultiMesh.new()


func _ready() -> void:
	for start in starts:
		places.append(Vector2(start[0], start[1]))
		velocities.append(Vector2(start[2], start[3]))
	var quad := QuadMesh.new()
	quad.size = Vector2(8, 8)
	multimesh.mesh = quad
	multimesh.transform_format = MultiMesh.TRANSFORM_2D
	multimesh.instance_count = starts.size()

	var image := Image.new()
	image.create(8, 8, false, Image.FORMAT_RGBA8)
	image.fill(Color(1, 0.6, 0.2, 0.5))
	var texture := ImageTexture.new()
	texture.create_from_image(image, 0)
	var instance := MultiMeshInstance2D.new()
	instance.multimesh = multimesh
	instance.texture = texture
	add_child(instance)


func _process(delta: float) -> void:
	var placing := Transform2D()
	for i in places.size():
		var at: Vector2 = places[i] + velocities[i] * delta
		if at.x < 0 or at.x > 640:
			at.x = -at.x if at.x < 0 else 1280 - at.x
			velocities[i].x *= -1
		if at.y < 0 or at.y > 360:
			at.y = -at.y if at.y < 0 else 720 - at.y
			velocities[i].y *= -1
		places[i] = at
		placing.origin = at
		multimesh.set_instance_transform_2d(i, placing)


func check() -> float:
	var sum := 0.0
	for i in places.size():
		sum += places[i].distance_to(Vector2(starts[i][0], starts[i][1]))
	return sum / places.size()
