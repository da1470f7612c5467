// The part of OpenGL 3.3 that we use, all of which WebGL 2 has too. The functions are looked up
// when a renderer opens, so the program starts, and runs headless, on a machine without any.
#ifndef WU_RENDER_GL_H
#define WU_RENDER_GL_H

#include "render/renderer.h"

#include <GL/glcorearb.h>

#define WU_GL_FUNCTIONS(X)                                                                         \
    X(ACTIVETEXTURE, ActiveTexture)                                                                \
    X(ATTACHSHADER, AttachShader)                                                                  \
    X(BINDBUFFER, BindBuffer)                                                                      \
    X(BINDBUFFERBASE, BindBufferBase)                                                              \
    X(BINDFRAMEBUFFER, BindFramebuffer)                                                            \
    X(BINDTEXTURE, BindTexture)                                                                    \
    X(BINDVERTEXARRAY, BindVertexArray)                                                            \
    X(BLENDCOLOR, BlendColor)                                                                      \
    X(BLENDEQUATION, BlendEquation)                                                                \
    X(BLENDFUNCSEPARATE, BlendFuncSeparate)                                                        \
    X(BLITFRAMEBUFFER, BlitFramebuffer)                                                            \
    X(BUFFERDATA, BufferData)                                                                      \
    X(CHECKFRAMEBUFFERSTATUS, CheckFramebufferStatus)                                              \
    X(CLEAR, Clear)                                                                                \
    X(CLEARBUFFERFV, ClearBufferfv)                                                                \
    X(CLEARCOLOR, ClearColor)                                                                      \
    X(COLORMASK, ColorMask)                                                                        \
    X(COMPILESHADER, CompileShader)                                                                \
    X(COPYTEXSUBIMAGE2D, CopyTexSubImage2D)                                                        \
    X(CREATEPROGRAM, CreateProgram)                                                                \
    X(CREATESHADER, CreateShader)                                                                  \
    X(DELETEBUFFERS, DeleteBuffers)                                                                \
    X(DELETEFRAMEBUFFERS, DeleteFramebuffers)                                                      \
    X(DELETEPROGRAM, DeleteProgram)                                                                \
    X(DELETESHADER, DeleteShader)                                                                  \
    X(DELETETEXTURES, DeleteTextures)                                                              \
    X(DELETEVERTEXARRAYS, DeleteVertexArrays)                                                      \
    X(DEPTHMASK, DepthMask)                                                                        \
    X(DISABLE, Disable)                                                                            \
    X(DRAWARRAYS, DrawArrays)                                                                      \
    X(DRAWARRAYSINSTANCED, DrawArraysInstanced)                                                    \
    X(DRAWBUFFERS, DrawBuffers)                                                                    \
    X(DRAWELEMENTS, DrawElements)                                                                  \
    X(DRAWELEMENTSINSTANCED, DrawElementsInstanced)                                                \
    X(ENABLE, Enable)                                                                              \
    X(ENABLEVERTEXATTRIBARRAY, EnableVertexAttribArray)                                            \
    X(FRAMEBUFFERTEXTURE2D, FramebufferTexture2D)                                                  \
    X(FRONTFACE, FrontFace)                                                                        \
    X(GENBUFFERS, GenBuffers)                                                                      \
    X(GENERATEMIPMAP, GenerateMipmap)                                                              \
    X(GENFRAMEBUFFERS, GenFramebuffers)                                                            \
    X(GENTEXTURES, GenTextures)                                                                    \
    X(GENVERTEXARRAYS, GenVertexArrays)                                                            \
    X(GETINTEGERV, GetIntegerv)                                                                    \
    X(GETPROGRAMINFOLOG, GetProgramInfoLog)                                                        \
    X(GETPROGRAMIV, GetProgramiv)                                                                  \
    X(GETSHADERINFOLOG, GetShaderInfoLog)                                                          \
    X(GETSHADERIV, GetShaderiv)                                                                    \
    X(GETSTRING, GetString)                                                                        \
    X(GETUNIFORMLOCATION, GetUniformLocation)                                                      \
    X(LINKPROGRAM, LinkProgram)                                                                    \
    X(READBUFFER, ReadBuffer)                                                                      \
    X(READPIXELS, ReadPixels)                                                                      \
    X(SCISSOR, Scissor)                                                                            \
    X(SHADERSOURCE, ShaderSource)                                                                  \
    X(TEXIMAGE2D, TexImage2D)                                                                      \
    X(TEXPARAMETERI, TexParameteri)                                                                \
    X(TEXSUBIMAGE2D, TexSubImage2D)                                                                \
    X(UNIFORM1F, Uniform1f)                                                                        \
    X(UNIFORM1I, Uniform1i)                                                                        \
    X(UNIFORM2F, Uniform2f)                                                                        \
    X(UNIFORM2I, Uniform2i)                                                                        \
    X(UNIFORM3F, Uniform3f)                                                                        \
    X(UNIFORM4F, Uniform4f)                                                                        \
    X(UNIFORM4FV, Uniform4fv)                                                                      \
    X(UNIFORM4I, Uniform4i)                                                                        \
    X(UNIFORM4UIV, Uniform4uiv)                                                                    \
    X(USEPROGRAM, UseProgram)                                                                      \
    X(VERTEXATTRIBDIVISOR, VertexAttribDivisor)                                                    \
    X(VERTEXATTRIBIPOINTER, VertexAttribIPointer)                                                  \
    X(VERTEXATTRIBPOINTER, VertexAttribPointer)                                                    \
    X(VIEWPORT, Viewport)

typedef struct {
#define WU_GL_MEMBER(upper, name) PFNGL##upper##PROC name;
    WU_GL_FUNCTIONS(WU_GL_MEMBER)
#undef WU_GL_MEMBER
    int largest_texture; // its side
} wu_gl;

bool wu_gl_load(wu_gl *gl, wu_gl_loader *loader, wu_problems *problems);

// The shaders are in the part of GLSL that 3.30 and ES 3.00 share; only this line differs.
#define WU_GLSL_HEADER "#version 330 core\n"

typedef struct {
    char text[4096];
} wu_gl_log;

// The text of a file in shaders/.
const char *wu_gl_source(const char *file);
// Builds a program from two texts. If that fails it gives 0, and the driver's words are in the log.
GLuint wu_gl_build(const wu_gl *gl, const char *header, const char *vertex, const char *fragment,
                   wu_gl_log *log);
// Reports that one of the engine's own would not build.
void wu_gl_refused(const char *file, const wu_gl_log *log, wu_problems *problems);

// Builds a program from two files in shaders/. 0 if that fails.
GLuint wu_gl_program(const wu_gl *gl, const char *vertex_file, const char *fragment_file,
                     wu_problems *problems);

// Sets a uniform to a shader's parameter, unless that is a sampler or a palette.
void wu_send_uniform(const wu_gl *gl, GLint location, wu_uniform_sort sort,
                     const wu_uniform *value);

// A new texture with no pixels yet, which is left bound.
GLuint wu_gl_texture(const wu_gl *gl);

#endif
