"""Plays the parts of a window manager and a file manager, which xdotool cannot."""

from Xlib import X, display
from Xlib.protocol import event


class Desktop:
    def __init__(self, viewer):
        self.server = display.Display(viewer.env["DISPLAY"])
        self.window = self.server.create_resource_object("window", int(viewer.id))
        self.atom = self.server.intern_atom

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.server.close()

    def send(self, kind, *words):
        data = (32, [*words, 0, 0, 0, 0][:5])
        self.window.send_event(event.ClientMessage(window=self.window, client_type=self.atom(kind), data=data))
        self.server.sync()

    def close_window(self):
        self.send("WM_PROTOCOLS", self.atom("WM_DELETE_WINDOW"))

    def minimise(self, minimised):
        self.window.change_property(self.atom("WM_STATE"), self.atom("WM_STATE"), 32, [3 if minimised else 1, 0])
        self.server.sync()

    def drop(self, *paths):
        """By the XDND protocol."""
        source = self.server.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        source.set_selection_owner(self.atom("XdndSelection"), X.CurrentTime)
        self.send("XdndEnter", source.id, 5 << 24, self.atom("text/uri-list"))
        self.send("XdndDrop", source.id)
        while (request := self.server.next_event()).type != X.SelectionRequest:
            pass
        uris = "".join(f"{path.as_uri()}\r\n" for path in paths)
        request.requestor.change_property(request.property, request.target, 8, uris.encode())
        fields = {name: getattr(request, name) for name in ("time", "requestor", "selection", "target", "property")}
        request.requestor.send_event(event.SelectionNotify(**fields))
        while self.server.next_event().type != X.ClientMessage:  # XdndFinished
            pass
