"""Writing down what a recording says, with the extra `speech`.

`converting`, `fetching` and `whisper` need that extra, so only the child process imports them.
"""

__all__: list[str] = []
