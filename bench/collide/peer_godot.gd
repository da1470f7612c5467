# A TileMap, and a KinematicBody2D with move_and_slide for each walker.
extends Node2D

const Files := preload("res://files.gd")

var walkers := []


class Walker:
	extends KinematicBody2D
	var start: Vector2
	var direction: float
	var since_hop: int
	var velocity := Vector2()

	func _physics_process(delta: float) -> void:
		if is_on_wall():
			direction = -direction
		since_hop += 1
		if since_hop >= 60 and is_on_floor():
			since_hop = 0
			velocity.y = -200
		velocity = move_and_slide(Vector2(direction * 60, velocity.y + 900 * delta), Vector2.UP)


func square(side: float) -> RectangleShape2D:
	var shape := RectangleShape2D.new()
	shape.extents = Vector2(side, side) / 2
	return shape


func add_level() -> void:
	var image := Image.new()
	image.create(16, 16, false, Image.FORMAT_RGBA8)
	var texture := ImageTexture.new()
	texture.create_from_image(image, 0)
	var map := TileMap.new()
	map.cell_size = Vector2(16, 16)
	map.collision_mask = 0
	map.tile_set = TileSet.new()
	map.tile_set.create_tile(0)
	map.tile_set.tile_set_texture(0, texture)
	map.tile_set.tile_add_shape(0, square(16), Transform2D(0, Vector2(8, 8)))
	var rows := Files.lines("res://cells.txt")
	for y in rows.size():
		var row: String = rows[y]
		for x in row.length():
			if row[x] == "#":
				map.set_cell(x, y, 0)
	add_child(map)
	map.update_dirty_quadrants()


func _ready() -> void:
	add_level()
	var box := square(8)
	for start in Files.starts():
		var walker := Walker.new()
		walker.start = Vector2(start[0], start[1] - 4)
		walker.position = walker.start
		walker.direction = start[2]
		walker.since_hop = int(start[3])
		walker.collision_layer = 0
		walker.shape_owner_add_shape(walker.create_shape_owner(walker), box)
		add_child(walker)
		walkers.append(walker)


func check() -> float:
	var sum := 0.0
	for walker in walkers:
		sum += walker.position.distance_to(walker.start)
	return sum / walkers.size()
