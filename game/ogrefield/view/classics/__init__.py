"""The windows of the classics."""
