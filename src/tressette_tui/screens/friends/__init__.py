"""The screens for playing a friend: inviting, joining, the table and its result."""
