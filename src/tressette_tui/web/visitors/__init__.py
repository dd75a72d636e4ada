"""Each visitor: their cookie, their folder, their running app and the socket that shows it."""
