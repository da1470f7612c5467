// Draws a finished draw list with OpenGL: first at the game's own resolution, off screen, and from
// there into a window or a picture. A frame in 3D has the resolution of that window or picture,
// and its quads are enlarged over it. The context must be current for every call.
#ifndef WU_RENDER_RENDERER_H
#define WU_RENDER_RENDERER_H

#include "platform/letterbox.h"
#include "world/draw_list.h"
#include "world/render_counts.h"

typedef struct wu_renderer wu_renderer;

// Gives the address of one of OpenGL's functions, or NULL.
typedef void *wu_gl_loader(const char *name);

wu_renderer *wu_renderer_open(wu_gl_loader *loader, wu_problems *problems);
void wu_renderer_close(wu_renderer *renderer);

// Whether the processor draws, for want of a graphics card.
bool wu_renderer_is_software(const wu_renderer *renderer);

// Whether shaders must be built for this list first, which takes seconds if the driver kept none.
bool wu_renderer_will_rehearse(const wu_renderer *renderer, const wu_draw_list *list);
// Fills the window's back buffer. A game's shader that is broken is left out, with a warning.
bool wu_renderer_show(wu_renderer *renderer, const wu_draw_list *list,
                      const wu_letterbox *letterbox, wu_problems *problems);
// After that: draws a list of the window's own size over it.
bool wu_renderer_show_over(wu_renderer *renderer, const wu_draw_list *list, wu_problems *problems);

// Reports what the driver finds wrong with a game's shader.
void wu_renderer_check(wu_renderer *renderer, const wu_shader *shader, wu_problems *problems);

// At 1:1, with alpha that is not premultiplied. It may be larger than any texture can be.
bool wu_renderer_picture(wu_renderer *renderer, const wu_draw_list *list, wu_arena *arena,
                         wu_image *picture, wu_problems *problems);
// The same with sides so many times as long. What is in 3D gains detail by that.
bool wu_renderer_enlargement(wu_renderer *renderer, const wu_draw_list *list, int scale,
                             wu_arena *arena, wu_image *picture, wu_problems *problems);

// For tools that show pictures among other things. A texture of 0 is made; it has the list's top in
// row 0. Only a list in 3D can be given another size than its own.
bool wu_renderer_to_texture(wu_renderer *renderer, const wu_draw_list *list, int width, int height,
                            unsigned *texture, bool is_resized, wu_problems *problems);
bool wu_renderer_upload(wu_renderer *renderer, const wu_image *image, unsigned *texture);
void wu_renderer_free_texture(wu_renderer *renderer, unsigned texture);
// Begins such a tool's frame in the window.
void wu_renderer_clear(wu_renderer *renderer, wu_color color);

// Of the last frame; all are 0 if that had no 3D.
wu_render_counts wu_renderer_counts(const wu_renderer *renderer);

#endif
