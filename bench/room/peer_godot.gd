# A MultiMesh for each 8 m square, since Godot limits the lights that fall on one object.
extends Node2D

const Files := preload("res://files.gd")

var lamps := []
var camera := Camera.new()


func _ready() -> void:
	add_boxes()
	add_air(OS.get_environment("EFFECTS") == "on")
	for line in Files.lines("res://starts.txt"):
		var words: PoolStringArray = line.split(" ")
		var light := OmniLight.new()
		light.translation = vector_at(words, 0)
		light.omni_range = 7
		light.light_color = Color(words[4])
		light.light_energy = 1.2
		add_child(light)
		lamps.append({"light": light, "start": light.translation, "speed": float(words[3])})
	camera.fov = 55
	camera.near = 0.1
	camera.far = 400
	camera.translation = Vector3(-30, 7, 14)
	add_child(camera)


func vector_at(words: PoolStringArray, first: int) -> Vector3:
	return Vector3(float(words[first]), float(words[first + 1]), float(words[first + 2]))


func add_boxes() -> void:
	var squares := {}
	for line in Files.lines("res://boxes.txt"):
		var words: PoolStringArray = line.split(" ")
		var square := Vector2(floor(float(words[0]) / 8), floor(float(words[2]) / 8))
		squares[square] = squares.get(square, []) + [words]
	var material := SpatialMaterial.new()
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	material.params_diffuse_mode = SpatialMaterial.DIFFUSE_LAMBERT
	material.params_specular_mode = SpatialMaterial.SPECULAR_DISABLED
	var cube := CubeMesh.new()
	cube.size = Vector3.ONE
	cube.material = material
	for boxes in squares.values():
		var multimesh := MultiMesh.new()
		multimesh.mesh = cube
		multimesh.transform_format = MultiMesh.TRANSFORM_3D
		multimesh.color_format = MultiMesh.COLOR_8BIT
		multimesh.instance_count = boxes.size()
		for i in boxes.size():
			var size := vector_at(boxes[i], 3)
			var middle := vector_at(boxes[i], 0)
			multimesh.set_instance_transform(i, Transform(Basis().scaled(size), middle))
			multimesh.set_instance_color(i, Color(boxes[i][6]))
		var instance := MultiMeshInstance.new()
		instance.multimesh = multimesh
		add_child(instance)


func add_air(effects: bool) -> void:
	var sun := DirectionalLight.new()
	sun.light_energy = 0.7
	sun.shadow_enabled = true
	sun.directional_shadow_mode = DirectionalLight.SHADOW_ORTHOGONAL
	sun.directional_shadow_max_distance = 40
	add_child(sun)
	sun.look_at(-Vector3(0.48, 0.8, 0.36), Vector3.UP)
	var air := Environment.new()
	air.background_mode = Environment.BG_COLOR
	air.background_color = Color("cedff1")
	air.ambient_light_color = Color("a2adc4")
	air.ambient_light_energy = 0.4
	air.ssao_enabled = effects
	air.glow_enabled = effects
	camera.environment = air


func _process(delta: float) -> void:
	for lamp in lamps:
		lamp.light.translation.x += lamp.speed * delta
	camera.translation.x += delta
	camera.look_at(Vector3(-12, 0, 2), Vector3.UP)


# It is called once the time has been taken.
func check() -> float:
	var picture := get_viewport().get_texture().get_data()
	picture.flip_y()
	picture.save_png(OS.get_environment("PICTURE"))
	var sum := 0.0
	for lamp in lamps:
		sum += lamp.light.translation.distance_to(lamp.start)
	return sum / lamps.size()
