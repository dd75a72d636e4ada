"""What programs say to each other: a bot and its arena, a seat and its server."""
