"""Passlight's benchmarks, one module each. `scripts/bench` runs them."""
