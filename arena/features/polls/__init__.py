"""Polls, ballots, results and charts."""
