import os

# Set before numba loads. Optimising the compiled code would take far longer than the tests run it for.
os.environ["NUMBA_OPT"] = "0"
