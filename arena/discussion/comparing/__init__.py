"""The secretary's background work: comparing every pair of claims in a debate, once."""
