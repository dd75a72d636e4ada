"""The same screens in a browser. All visitors share one process, and a few workers think."""
