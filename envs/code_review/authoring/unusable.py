class Unusable(Exception):
    """Why a module or a change cannot be turned into problems."""
