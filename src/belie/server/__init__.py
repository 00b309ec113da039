"""The service and its page: a thin shell over the public functions."""
