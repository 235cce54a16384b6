from profiles import load_profile

load_profile()
