"""Sends a window what a window manager does when its close button is clicked."""
import ctypes as c
import sys


class ClientMessage(c.Structure):
    _fields_ = [("type", c.c_int), ("serial", c.c_ulong), ("sent", c.c_int),
                ("display", c.c_void_p), ("window", c.c_ulong), ("message", c.c_ulong),
                ("format", c.c_int), ("data", c.c_long * 24)]


x11 = c.CDLL("libX11.so.6")
x11.XOpenDisplay.restype = c.c_void_p
display = c.c_void_p(x11.XOpenDisplay(None))
event = ClientMessage(type=33, window=int(sys.argv[1]), format=32,
                      message=x11.XInternAtom(display, b"WM_PROTOCOLS", 0))
event.data[0] = x11.XInternAtom(display, b"WM_DELETE_WINDOW", 0)
x11.XSendEvent(display, c.c_ulong(event.window), 0, c.c_long(0), c.byref(event))
x11.XCloseDisplay(display)
