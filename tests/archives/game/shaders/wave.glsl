// Glows in stripes.
uniform float height;

void surface() { emission = height * sin(world_place.x + time); }
