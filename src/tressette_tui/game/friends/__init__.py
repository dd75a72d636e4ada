"""Games between two people, without a screen or a web server.

A server keeps its tables in a `Hall`. A player keeps a `Ticket` for each seat, and follows that
table through a `Link`, whose `Line` leads to a hall in the same process or over the network.
"""
