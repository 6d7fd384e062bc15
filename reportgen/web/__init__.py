"""The local page. It reads data through the public API, and runs the very command that it shows."""
