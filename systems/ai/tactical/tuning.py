import os
def T(name, value):
    return float(os.environ.get("T_" + name, value))
