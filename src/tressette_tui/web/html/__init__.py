"""The screens as HTML elements."""
