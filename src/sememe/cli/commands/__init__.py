"""One module a command, each with a `command`. `--help` imports them all, so they import the library lazily."""
