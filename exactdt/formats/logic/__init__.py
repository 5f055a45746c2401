"""The formats of logic synthesis and of SAT: PLA, BLIF, truth tables and DIMACS."""
