extends Node2D


func _ready() -> void:
	yield(VisualServer, "frame_post_draw")
	printerr('{"frames": 1}')
	get_tree().quit()
