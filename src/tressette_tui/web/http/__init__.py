"""The routes, and who may use them."""
