"""Real servers on loopback, and phones to use them, for the fault tests and the benchmarks."""
