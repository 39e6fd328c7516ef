# The globals that Treadfall adds. The type checker knows what is in them.
globals:
  game:
    any: true
