"""The same app in a browser: a process for each visitor, run through textual-serve."""
