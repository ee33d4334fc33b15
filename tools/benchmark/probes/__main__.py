"""Calls `MODULE.FUNCTION` with a JSON list of arguments, and prints what it returns as JSON."""

import json
import sys
from importlib import import_module

module, function = sys.argv[1].split(".")
result = getattr(import_module(f"{__package__}.{module}"), function)(*json.loads(sys.argv[2]))
print(f"\n{json.dumps(result)}")  # on a line of its own, whatever a library has printed
