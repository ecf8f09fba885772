import musterroll_compat

musterroll_compat.install()
