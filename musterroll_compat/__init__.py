"""Keeps programs working that were written against an earlier release.

Nothing in the project uses what is here. When you move, rename or remove a public name, give it a
line in `table.toml`; what has no successor gets a plain equivalent in `removed/`.
`tests/compat` checks every released name.
"""

from musterroll_compat.loader import install as install
