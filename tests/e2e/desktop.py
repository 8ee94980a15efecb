"""Plays the parts of a window manager and a file manager, which xdotool cannot."""

import select

from Xlib import X, display
from Xlib.protocol import event


class Desktop:
    def __init__(self, viewer):
        self.viewer = viewer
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

    def wait_for(self, kind):
        def arrived():
            while self.server.pending_events():
                if (message := self.server.next_event()).type == kind:
                    return message
            select.select([self.server], [], [], 0.1)
            return None

        return self.viewer.wait_until(lambda: arrived() or arrived(), f"X event {kind}")

    def ping(self):
        """Returns once the window has taken every earlier event. It takes events once a frame."""
        self.server.screen().root.change_attributes(event_mask=X.SubstructureNotifyMask)
        self.send("WM_PROTOCOLS", self.atom("_NET_WM_PING"))
        self.wait_for(X.ClientMessage)

    def repeat_keys(self, on):
        self.server.change_keyboard_control(auto_repeat_mode=X.AutoRepeatModeOn if on else X.AutoRepeatModeOff)
        self.server.sync()

    def minimise(self, minimised):
        self.window.change_property(self.atom("WM_STATE"), self.atom("WM_STATE"), 32, [3 if minimised else 1, 0])
        self.server.sync()

    def cover(self, width, height):
        """With a black window, until this connection closes."""
        root = self.server.screen().root
        root.create_window(0, 0, width, height, 0, X.CopyFromParent, background_pixel=0, override_redirect=True).map()
        self.server.sync()

    def drop(self, *paths):
        """By the XDND protocol."""
        source = self.server.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        source.set_selection_owner(self.atom("XdndSelection"), X.CurrentTime)
        self.send("XdndEnter", source.id, 5 << 24, self.atom("text/uri-list"))
        self.send("XdndDrop", source.id)
        request = self.wait_for(X.SelectionRequest)
        uris = "".join(f"{path.as_uri()}\r\n" for path in paths)
        request.requestor.change_property(request.property, request.target, 8, uris.encode())
        fields = {name: getattr(request, name) for name in ("time", "requestor", "selection", "target", "property")}
        request.requestor.send_event(event.SelectionNotify(**fields))
        self.wait_for(X.ClientMessage)  # XdndFinished
