"""The pages of rounds, draws and the battles between them."""
