"""The snake problems' code that runs on a judge. It keeps to the rules in `core/standalone`."""
