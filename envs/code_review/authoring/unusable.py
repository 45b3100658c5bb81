class Unusable(Exception):
    """Why a module cannot be turned into problems."""
