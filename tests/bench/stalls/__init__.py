"""The event loop's worst delay, under the heaviest things that may be asked of a node: scripts/bench stalls"""
