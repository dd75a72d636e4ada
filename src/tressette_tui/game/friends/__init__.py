"""Games between two people, without a screen or a web server.

A `TableServer` keeps each `HostedTable`. A player keeps a `Ticket` for each seat, and sits there
through a `TableClient`, whose `Transport` leads to a server in the same process or over HTTP.
"""
