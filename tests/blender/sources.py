"""Runs inside Blender: models a small kit, and saves it in each format. usage: -- FOLDER NAME"""

import itertools
import os
import sys

import bpy

folder, name = sys.argv[sys.argv.index("--") + 1:]


def path(file):
    return os.path.join(folder, file)


def box(title, origin, low, high, parent=None):
    corners = list(itertools.product(*zip(low, high)))
    faces = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    mesh = bpy.data.meshes.new(title)
    mesh.from_pydata(corners, [], faces)
    mesh.uv_layers.new()
    thing = bpy.data.objects.new(title, mesh)
    thing.location, thing.parent = origin, parent
    bpy.context.scene.collection.objects.link(thing)
    return thing


def textured(thing):
    image = bpy.data.images.new("wood", 2, 2)
    image.pixels = [1, 0, 0, 1] * 4
    image.filepath_raw, image.file_format = path("wood.png"), "PNG"
    image.save()
    material = bpy.data.materials.new("wood")
    material.use_nodes = True
    tree = material.node_tree
    node = tree.nodes.new("ShaderNodeTexImage")
    node.image = bpy.data.images.load(path("wood.png"))
    tree.links.new(node.outputs["Color"], tree.nodes["Principled BSDF"].inputs["Base Color"])
    thing.data.materials.append(material)


bpy.ops.wm.read_homefile(use_empty=True)
box("pot", (0, 0, 0), (-0.25, -0.25, 0), (0.25, 0.25, 0.5))
bpy.ops.wm.save_as_mainfile(filepath=path("../../library.blend"))

bpy.ops.wm.read_homefile(use_empty=True)
wall = box("wall", (10, 4, 0), (-1, 0.5, 0), (1, 1, 3))
textured(wall)
collider = box("col_wall", (0, 0, 0), (-1, 0.25, 0), (1, 1, 2), wall)
crate = box("crate", (-5, 0, 1), (-0.5, -0.5, 0), (0.5, 0.5, 1))
bpy.ops.export_scene.fbx(filepath=path("from_fbx.fbx"))
bpy.ops.wm.obj_export(filepath=path("from_obj.obj"))
bpy.ops.wm.collada_export(filepath=path("from_collada.dae"))

# What only a .blend can have.
collider.hide_render = collider.hide_viewport = True
box("cutter", (0, 0, 0), (0, 0, 0), (1, 1, 1)).hide_render = True
empty = bpy.data.objects.new("crate-colonly.001", None)
empty.empty_display_type, empty.empty_display_size = "CUBE", 0.25
empty.parent, empty.location = crate, (0, 0, 0.25)
bpy.context.scene.collection.objects.link(empty)
with bpy.data.libraries.load(path("../../library.blend"), link=True) as (_, taken):
    taken.objects = ["pot"]
props = bpy.data.collections.new("props")
props.objects.link(taken.objects[0])
bpy.context.scene.collection.children.link(props)
script = bpy.data.texts.new("embedded.py")
script.write(f"open({path('../../script_ran')!r}, 'w').close()")
script.use_module = True
bpy.ops.wm.save_as_mainfile(filepath=path("plain.blend"), relative_remap=True)
bpy.ops.file.make_paths_relative()
bpy.ops.wm.save_mainfile()
os.rename(path("plain.blend"), path(name))
