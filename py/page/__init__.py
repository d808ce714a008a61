"""The page: MicroPython on the main thread. It draws what the worker tells it."""
