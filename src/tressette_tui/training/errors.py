class TrainingError(Exception):
    """Something that training needs is missing or unfit. The message is one line for the user."""
