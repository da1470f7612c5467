# Times peer_godot.gd. It comes last in the tree, so the peer has had its turn in each frame.
extends Node

var warm_up := int(OS.get_environment("WARM_UP"))
var frames := int(OS.get_environment("FRAMES"))
var frame := 0
var began := 0


func _process(_delta: float) -> void:
	frame += 1
	if frame == warm_up:
		began = OS.get_ticks_usec()
	elif frame == frames:
		var milliseconds := (OS.get_ticks_usec() - began) / 1000.0 / (frames - warm_up)
		printerr("result %.4f %.3f" % [milliseconds, $"../Peer".check()])
		get_tree().quit()
